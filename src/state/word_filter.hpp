#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace belay {

/// A Bloom filter over word endings, built at compile time. It rules out most words in a few
/// instructions per byte, ignoring ASCII case, and has no false negatives.
class WordFilter {
 public:
  /// Adds the space-separated `words`, each of at least two bytes.
  constexpr WordFilter& add_words(std::string_view words) {
    std::uint64_t window = 0;
    int size = 0;
    for (std::size_t i = 0; i <= words.size(); ++i) {
      if (i < words.size() && words[i] != ' ') {
        window = push_byte(window, words[i]);
        ++size;
        continue;
      }
      const std::size_t hash = hash_ending(window, size >= 6 ? 6 : size >= 4 ? 4 : size);
      bits_[hash / 64] |= std::uint64_t{1} << (hash % 64);
      size = 0;
    }
    return *this;
  }

  /// Whether a word or a camel case part in `text` may end with one of the added words.
  [[nodiscard]] constexpr bool may_match(std::string_view text) const {
    std::uint64_t window = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      window = push_byte(window, text[i]);
      const bool is_letter_or_utf8 = static_cast<unsigned char>(text[i]) >= 'A';
      if (!is_letter_or_utf8 || (i + 1 < text.size() && text[i + 1] >= 'a' && text[i + 1] <= 'z'))
        continue;
      for (const int size : {2, 3, 4, 6}) {
        const std::size_t hash = hash_ending(window, size);
        if ((bits_[hash / 64] >> (hash % 64) & 1) != 0) return true;
      }
    }
    return false;
  }

 private:
  static constexpr int k_hash_bits = 15;

  static constexpr std::uint64_t push_byte(std::uint64_t window, char c) {
    return window << 8 | static_cast<unsigned char>(c | ' ');
  }
  static constexpr std::size_t hash_ending(std::uint64_t window, int size) {
    const std::uint64_t ending = window & ((std::uint64_t{1} << (8 * size)) - 1);
    return ending * 0x9E3779B97F4A7C15 >> (64 - k_hash_bits);
  }

  std::array<std::uint64_t, (1 << k_hash_bits) / 64> bits_{};
};

}  // namespace belay
