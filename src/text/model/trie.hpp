// A vocabulary that is searched where it lies in a file. Nodes are in depth-first order, so the
// tokens of one script share few pages, which a hash table would scatter over hundreds.
#pragma once

#include <map>

#include "util/packing.hpp"

namespace belay {

struct TrieValue {
  std::uint32_t token = 0;
  float score = 0;
};

/// A node is a count of children, a value if a token ends there, each child's byte, and each
/// child's offset.
std::string pack_trie(const std::map<std::string, TrieValue>& entries);

constexpr std::uint16_t k_trie_has_value = 0x8000;

/// Calls `visit(length, value)` for each entry that the text starts with, shortest first.
template <typename Visit>
void visit_prefixes(std::string_view trie, std::string_view text, const Visit& visit) {
  std::size_t at = 0;
  for (std::size_t length = 0;; ++length) {
    const auto head = value_at<std::uint16_t>(trie, at);
    at += sizeof head;
    if ((head & k_trie_has_value) != 0) {
      if (length > 0) visit(length, value_at<TrieValue>(trie, at));
      at += sizeof(TrieValue);
    }
    if (length == text.size() || at >= trie.size()) return;
    const std::string_view labels = trie.substr(at, head & ~k_trie_has_value);
    const std::size_t child = labels.find(text[length]);
    if (child == std::string_view::npos) return;
    at = value_at<std::uint32_t>(trie, at + labels.size() + child * sizeof(std::uint32_t));
  }
}

}  // namespace belay
