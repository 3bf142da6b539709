#include "text/model/charsmap.hpp"

#include "text/model/characters.hpp"
#include "util/packing.hpp"

namespace belay {
namespace {

struct Unit {
  std::uint32_t bits;

  [[nodiscard]] bool has_leaf() const { return (bits >> 8 & 1) != 0; }
  [[nodiscard]] std::uint32_t value() const { return bits & 0x7FFFFFFF; }
  [[nodiscard]] std::uint32_t label() const { return bits & 0x800000FF; }
  [[nodiscard]] std::uint32_t offset() const { return bits >> 10 << ((bits & 0x200) >> 6); }
};

/// The reference takes the shortest match, and drops the rest of the key.
std::optional<std::string_view> replacement(std::string_view charsmap, std::string_view key) {
  Unpacker parts(charsmap);
  const std::string_view units = parts.bytes(parts.value<std::uint32_t>());
  const std::string_view texts = parts.bytes(charsmap.size());
  const auto unit_at = [&](std::size_t place) {
    return value_at<Unit>(units, place * sizeof(Unit));
  };
  std::uint32_t place = unit_at(0).offset();
  for (const unsigned char byte : key) {
    place ^= byte;
    const Unit unit = unit_at(place);
    if (byte == 0 || unit.label() != byte) break;
    place ^= unit.offset();
    if (!unit.has_leaf()) continue;
    const std::string_view text =
        texts.substr(std::min<std::size_t>(unit_at(place).value(), texts.size()));
    return text.substr(0, text.find('\0'));
  }
  return std::nullopt;
}

std::string_view first_grapheme(std::string_view text) {
  Character last = first_character(text);
  std::size_t size = last.bytes.size();
  std::int32_t state = 0;
  while (size < text.size()) {
    const Character next = first_character(text.substr(size));
    const bool are_plain = last.code < 0x80 && next.code < 0x80 && last.code != '\r';
    if (are_plain || utf8proc_grapheme_break_stateful(last.code, next.code, &state)) break;
    size += next.bytes.size();
    last = next;
  }
  return text.substr(0, size);
}

}  // namespace

std::string apply_charsmap(std::string_view charsmap, std::string_view text) {
  constexpr std::size_t k_longest_whole = 5;
  std::string mapped;
  while (!text.empty()) {
    const std::string_view grapheme = first_grapheme(text);
    text.remove_prefix(grapheme.size());
    if (const auto whole =
            grapheme.size() <= k_longest_whole ? replacement(charsmap, grapheme) : std::nullopt) {
      mapped += *whole;
      continue;
    }
    visit_characters(grapheme, [&](Character character) {
      mapped += replacement(charsmap, character.bytes).value_or(character.bytes);
    });
  }
  return mapped;
}

}  // namespace belay
