#include "text/analyser.hpp"

#include <utf8proc.h>

#include "text/polish.hpp"
#include "util/strings.hpp"

namespace belay {
namespace {

enum class Kind : std::uint8_t { separator, lower, upper, digit, mark, ideograph, other_script };

struct Character {
  Kind kind = Kind::separator;
  std::int32_t code = 0;
  std::size_t bytes = 1;
};

bool is_ideograph(std::int32_t code) {
  return (code >= 0x3040 && code <= 0x30FF) || (code >= 0x3400 && code <= 0x9FFF) ||
         (code >= 0xF900 && code <= 0xFAFF) || (code >= 0x20000 && code <= 0x323AF);
}

Kind kind_of(std::int32_t code) {
  if (is_ideograph(code)) return Kind::ideograph;
  switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
      return Kind::upper;
    case UTF8PROC_CATEGORY_LL:
      return Kind::lower;
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_LM:
      return Kind::other_script;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
      return Kind::mark;
    case UTF8PROC_CATEGORY_ND:
      return Kind::digit;
    default:
      return Kind::separator;
  }
}

Character first_character(std::string_view text) {
  if (text.empty()) return {};
  if (const char c = text.front(); static_cast<unsigned char>(c) < 0x80) {
    const Kind letter = c >= 'a' ? Kind::lower : Kind::upper;
    return {is_letter(c) ? letter : is_digit(c) ? Kind::digit : Kind::separator, c};
  }
  std::int32_t code = 0;
  const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                      static_cast<utf8proc_ssize_t>(text.size()), &code);
  if (bytes <= 0) return {};
  return {kind_of(code), code, static_cast<std::size_t>(bytes)};
}

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
}

std::string folded(std::string_view word) {
  if (is_ascii(word)) return lower_ascii(word);
  // People leave accents off Latin letters. In other scripts a mark makes another letter.
  constexpr std::int32_t k_after_latin = 0x250;
  const int marks = first_character(word).code < k_after_latin ? UTF8PROC_STRIPMARK : 0;
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(word.data()),
                                 static_cast<utf8proc_ssize_t>(word.size()), &mapped,
                                 static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                                UTF8PROC_CASEFOLD | marks));
  if (size < 0) return std::string(word);
  const std::string plain(reinterpret_cast<const char*>(mapped), size);
  std::free(mapped);
  // Russian spells its loan words either way: кэш and кеш.
  return replace_all(replace_all(replace_all(plain, "ł", "l"), "ё", "е"), "э", "е");
}

/// Whether a new part of an identifier begins at `current`: log|In, HTTP|Server, but not API|s.
bool begins_part(Kind previous, Kind current, std::string_view after) {
  if (current != Kind::upper) return false;
  if (previous != Kind::upper) return previous != Kind::separator;
  const Character next = first_character(after);
  return next.kind == Kind::lower &&
         (next.code != 's' || first_character(after.substr(1)).kind == Kind::lower);
}

class Splitter {
 public:
  explicit Splitter(std::string_view text) : rest_(text) {}

  Analysis run() {
    while (!rest_.empty()) {
      const Character next = first_character(rest_);
      if (next.kind == Kind::separator || next.kind == Kind::mark) {
        rest_.remove_prefix(next.bytes);
      } else if (next.kind == Kind::ideograph) {
        read_ideographs();
      } else {
        read_identifier();
      }
    }
    analysis_.is_polish = polish_.wins();
    return std::move(analysis_);
  }

 private:
  void read_ideographs() {
    std::uint32_t count = 0;
    for (Character c; (c = first_character(rest_)).kind == Kind::ideograph; ++count) {
      const std::uint32_t at = analysis_.positions++;
      analysis_.terms.push_back({std::string(rest_.substr(0, c.bytes)), at, at + 1});
      if (const Character next = first_character(rest_.substr(c.bytes));
          next.kind == Kind::ideograph) {
        analysis_.terms.push_back({std::string(rest_.substr(0, c.bytes + next.bytes)), at, at + 2});
      }
      rest_.remove_prefix(c.bytes);
    }
    analysis_.words += (count + 1) / 2;
  }

  std::string_view read_part() {
    std::size_t size = 0;
    for (Kind previous = Kind::separator;;) {
      const Character c = first_character(rest_.substr(size));
      if (c.kind == Kind::separator || c.kind == Kind::ideograph ||
          begins_part(previous, c.kind, rest_.substr(size + c.bytes))) {
        break;
      }
      if (c.kind != Kind::mark) previous = c.kind;
      size += c.bytes;
    }
    // C++, C# and F# are not the letters C and F.
    if (size == 1)
      size += rest_.substr(1).starts_with("++") ? 2 : rest_.substr(1).starts_with('#') ? 1 : 0;
    const std::string_view part = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return part;
  }

  bool identifier_goes_on() {
    const bool has_joint = rest_.starts_with('_') || rest_.starts_with('-');
    const Kind next = first_character(rest_.substr(has_joint ? 1 : 0)).kind;
    if (next == Kind::separator || next == Kind::ideograph) return false;
    rest_.remove_prefix(has_joint ? 1 : 0);
    return true;
  }

  void read_identifier() {
    const std::size_t first = analysis_.terms.size();
    const std::uint32_t start = analysis_.positions;
    std::string whole;
    do {
      const std::string_view part = read_part();
      const std::uint32_t at = analysis_.positions++;
      analysis_.terms.push_back({folded(part), at, at + 1});
      polish_.count(part, analysis_.terms.back().word);
      whole += analysis_.terms.back().word;
    } while (identifier_goes_on());
    if (analysis_.positions > start + 1) {
      analysis_.terms.insert(analysis_.terms.begin() + static_cast<std::ptrdiff_t>(first),
                             {std::move(whole), start, analysis_.positions});
    }
    ++analysis_.words;
  }

  std::string_view rest_;
  Analysis analysis_;
  PolishSigns polish_;
};

}  // namespace

Analysis analyse(std::string_view text) {
  return Splitter(text).run();
}

}  // namespace belay
