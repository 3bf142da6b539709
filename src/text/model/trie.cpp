#include "text/model/trie.hpp"

#include <vector>

namespace belay {
namespace {

using Entry = std::map<std::string, TrieValue>::const_iterator;

/// The entries share their first `depth` bytes.
void pack_node(std::string& trie, Entry first, Entry last, std::size_t depth) {
  const Entry own = first != last && first->first.size() == depth ? first++ : last;
  std::string labels;
  std::vector<Entry> children;
  for (; first != last; ++first) {
    if (labels.ends_with(first->first[depth])) continue;
    labels += first->first[depth];
    children.push_back(first);
  }
  children.push_back(last);

  pack(trie, static_cast<std::uint16_t>(labels.size() | (own != last ? k_trie_has_value : 0)));
  if (own != last) pack(trie, own->second);
  trie += labels;
  const std::size_t offsets = trie.size();
  trie.resize(offsets + labels.size() * sizeof(std::uint32_t));
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto offset = static_cast<std::uint32_t>(trie.size());
    std::memcpy(&trie[offsets + i * sizeof offset], &offset, sizeof offset);
    pack_node(trie, children[i], children[i + 1], depth + 1);
  }
}

}  // namespace

std::string pack_trie(const std::map<std::string, TrieValue>& entries) {
  std::string trie;
  pack_node(trie, entries.begin(), entries.end(), 0);
  return trie;
}

}  // namespace belay
