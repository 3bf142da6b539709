#include "util/markdown.hpp"

#include <md4c.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>

#include "util/strings.hpp"

namespace belay {
namespace {

class LiteralScanner {
 public:
  /// The appended paragraph lies inside a block only if that block is never closed.
  explicit LiteralScanner(std::string_view markdown)
      : size_(markdown.size()), document_(std::string(markdown) + "\n\nend") {}

  std::vector<ByteRange> scan() && {
    const MD_PARSER parser{.flags = 0,
                           .enter_block =
                               [](MD_BLOCKTYPE type, void* detail, void* self) {
                                 static_cast<LiteralScanner*>(self)->is_in_fence_ =
                                     type == MD_BLOCK_CODE &&
                                     static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->fence_char;
                                 return 0;
                               },
                           .leave_block =
                               [](MD_BLOCKTYPE, void*, void* self) {
                                 static_cast<LiteralScanner*>(self)->leave_block();
                                 return 0;
                               },
                           .enter_span = [](MD_SPANTYPE, void*, void*) { return 0; },
                           .leave_span = [](MD_SPANTYPE, void*, void*) { return 0; },
                           .text =
                               [](MD_TEXTTYPE type, const char* text, MD_SIZE size, void* self) {
                                 static_cast<LiteralScanner*>(self)->add_text(type, {text, size});
                                 return 0;
                               }};
    const std::string_view body = without_bom(document_);
    md_parse(body.data(), static_cast<MD_SIZE>(body.size()), &parser, this);
    return std::move(ranges_);
  }

 private:
  void add_text(MD_TEXTTYPE type, std::string_view text) {
    // md4c passes line ends and indentation from its own constants.
    const char* first = document_.data();
    if (std::less()(text.data(), first) || !std::less()(text.data(), first + document_.size()))
      return;
    const std::size_t offset = text.data() - first;
    if (is_in_fence_) open_ = {open_ ? open_->begin : offset, offset + text.size()};
    if (type != MD_TEXT_HTML) return;
    for (std::size_t index = 0;;) {
      index = text.find(open_ ? "-->" : "<!--", index);
      if (index == std::string_view::npos) return;
      if (open_) ranges_.push_back({open_->begin, offset + index});
      open_ = open_ ? std::nullopt : std::optional(ByteRange{offset + index, document_.size()});
    }
  }

  void leave_block() {
    if (is_in_fence_ && open_ && open_->end <= size_) ranges_.push_back(*open_);
    // A comment within another HTML block may span the blank line that ends the block.
    if (!is_in_fence_ && open_) {
      const std::size_t end = document_.find("-->", open_->begin);
      if (end != std::string::npos) ranges_.push_back({open_->begin, end});
    }
    open_.reset();
    is_in_fence_ = false;
  }

  std::size_t size_;
  std::string document_;
  bool is_in_fence_ = false;
  std::optional<ByteRange> open_;
  std::vector<ByteRange> ranges_;
};

}  // namespace

std::vector<ByteRange> find_literal_ranges(std::string_view markdown) {
  return LiteralScanner(markdown).scan();
}

}  // namespace belay
