#include "util/json_view.hpp"

#include <charconv>

#include "util/strings.hpp"

namespace belay {
namespace {

/// Checks structure while it steps over values. The inside of strings and numbers is not checked.
class Skimmer {
 public:
  explicit Skimmer(std::string_view text) : text_(text) {}

  [[nodiscard]] bool was_too_deep() const { return depth_ > k_max_json_depth; }

  bool at_end() {
    skip_space();
    return at_ == text_.size();
  }

  template <typename Visit>
  bool object(Visit visit) {
    return sequence('{', '}', [&] {
      const JsonView key = value();
      if (!key.is_string() || !take(':')) return false;
      const JsonView member = value();
      if (!member.raw().empty()) visit(key, member);
      return !member.raw().empty();
    });
  }

  template <typename Visit>
  bool array(Visit visit) {
    return sequence('[', ']', [&] {
      const JsonView item = value();
      if (!item.raw().empty()) visit(item);
      return !item.raw().empty();
    });
  }

 private:
  template <typename Element>
  bool sequence(char open, char close, Element element) {
    if (!take(open) || ++depth_ > k_max_json_depth) return false;
    if (!take(close)) {
      do {
        if (!element()) return false;
      } while (take(','));
      if (!take(close)) return false;
    }
    --depth_;
    return true;
  }

  JsonView value() {
    if (at_end()) return {};
    const std::size_t start = at_;
    const char first = text_[at_];
    const bool whole = first == '"'   ? string()
                       : first == '{' ? object([](JsonView, JsonView) {})
                       : first == '[' ? array([](JsonView) {})
                                      : scalar();
    return whole ? JsonView(text_.substr(start, at_ - start)) : JsonView();
  }

  bool string() {
    while ((at_ = text_.find('"', at_ + 1)) != std::string_view::npos) {
      std::size_t backslashes = 0;
      while (text_[at_ - 1 - backslashes] == '\\') ++backslashes;
      if (backslashes % 2 == 0) {
        ++at_;
        return true;
      }
    }
    at_ = text_.size();
    return false;
  }

  bool scalar() {
    const std::size_t start = at_;
    const auto is_part = [](char c) { return is_alnum(c) || c == '-' || c == '+' || c == '.'; };
    while (at_ < text_.size() && is_part(text_[at_])) ++at_;
    const std::string_view word = text_.substr(start, at_ - start);
    return !word.empty() && (is_digit(word[0]) || word[0] == '-' || word == "true" ||
                             word == "false" || word == "null");
  }

  bool take(char expected) {
    if (at_end() || text_[at_] != expected) return false;
    ++at_;
    return true;
  }

  void skip_space() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

constexpr std::uint32_t k_replacement = 0xFFFD;

/// The code unit of a leading `\uXXXX`.
std::uint32_t code_unit(std::string_view text) {
  std::uint32_t unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return k_replacement;
  const char* end = text.data() + 6;
  return std::from_chars(text.data() + 2, end, unit, 16).ptr == end ? unit : k_replacement;
}

void append_utf8(std::string& text, std::uint32_t code) {
  const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const std::uint32_t lead = following == 0 ? 0 : 0xFF80 >> following;
  text += static_cast<char>(lead | code >> (6 * following));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 63));
}

/// Decodes the escape that `text` starts with, and returns its length.
std::size_t append_escape(std::string& decoded, std::string_view text) {
  if (text.size() < 2) return text.size();
  if (text[1] != 'u') {
    const std::size_t known = std::string_view("ntrbf").find(text[1]);
    decoded += known == std::string_view::npos ? text[1] : "\n\t\r\b\f"[known];
    return 2;
  }
  const std::uint32_t unit = code_unit(text);
  if (unit >> 10 == 0xD800 >> 10) {
    if (const std::uint32_t low = code_unit(text.substr(6)); low >> 10 == 0xDC00 >> 10) {
      append_utf8(decoded, 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF)));
      return 12;
    }
  }
  append_utf8(decoded, unit >= 0xD800 && unit <= 0xDFFF ? k_replacement : unit);
  return std::min<std::size_t>(6, text.size());
}

}  // namespace

bool JsonView::is(std::string_view expected) const {
  if (!is_string() || raw_.size() < expected.size() + 2) return false;
  const std::string_view inside = raw_.substr(1, raw_.size() - 2);
  const auto difference = std::mismatch(expected.begin(), expected.end(), inside.begin());
  // Only an escape can make two different spellings the same text.
  if (difference.second != inside.end() && *difference.second == '\\') return text() == expected;
  const bool has_escape = std::find(expected.begin(), difference.first, '\\') != difference.first;
  return has_escape ? text() == expected : difference.second == inside.end();
}

std::string JsonView::text() const {
  std::string decoded;
  if (!is_string()) return decoded;
  std::string_view rest = raw_.substr(1, raw_.size() - 2);
  decoded.reserve(rest.size());
  for (auto at = rest.find('\\'); at != std::string_view::npos; at = rest.find('\\')) {
    decoded += rest.substr(0, at);
    rest.remove_prefix(at + append_escape(decoded, rest.substr(at)));
  }
  decoded += rest;
  return decoded;
}

std::optional<std::int64_t> JsonView::integer() const {
  return to_integer(raw_);
}

std::vector<JsonView> JsonView::items() const {
  std::vector<JsonView> found;
  Skimmer(raw_).array([&](JsonView item) { found.push_back(item); });
  return found;
}

JsonObject JsonView::object() const {
  return JsonObject(raw_);
}

JsonView JsonView::operator[](std::string_view key) const {
  return object()[key];
}

JsonObject::JsonObject(std::string_view text) {
  constexpr std::size_t k_usual_members = 16;
  members_.reserve(k_usual_members);
  Skimmer skimmer(without_bom(text));
  const auto keep = [&](JsonView key, JsonView value) { members_.push_back({key, value}); };
  if (!skimmer.object(keep) || !skimmer.at_end()) {
    fault_ = skimmer.was_too_deep() ? JsonFault::too_deep : JsonFault::malformed;
  }
}

JsonView JsonObject::operator[](std::string_view key) const {
  const auto last = std::find_if(members_.rbegin(), members_.rend(), [&](const Member& member) {
    const char first = member.key.raw()[1];
    return (key.empty() || first == key[0] || first == '\\') && member.key.is(key);
  });
  return last == members_.rend() ? JsonView() : last->value;
}

}  // namespace belay
