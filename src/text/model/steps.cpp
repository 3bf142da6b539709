#include "text/model/steps.hpp"

#include <cstdlib>
#include <memory>
#include <utility>

#include "text/model/characters.hpp"
#include "text/model/charsmap.hpp"
#include "util/packing.hpp"

namespace belay {
namespace {

std::string in_normal_form(std::string_view text, int options) {
  std::uint8_t* bytes = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const std::uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> owner(bytes, std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<char*>(bytes), size);
}

bool is_ideograph(std::int32_t code) {
  const auto within = [&](std::int32_t first, std::int32_t last) {
    return code >= first && code <= last;
  };
  return within(0x4E00, 0x9FFF) || within(0x3400, 0x4DBF) || within(0x20000, 0x2A6DF) ||
         within(0x2A700, 0x2B81F) || within(0x2B920, 0x2CEAF) || within(0xF900, 0xFAFF) ||
         within(0x2F800, 0x2FA1F);
}

bool is_control(Character character) {
  const utf8proc_category_t category = utf8proc_category(character.code);
  return character.code == 0xFFFD ||
         (category >= UTF8PROC_CATEGORY_CC && !contains("\t\n\r", character.bytes));
}

void append_changed(std::string& text, StepKind kind, Character character) {
  constexpr std::int32_t k_dotted_capital_i = 0x130;
  if (kind == StepKind::lower_case) {
    append_character(text, utf8proc_tolower(character.code));
    if (character.code == k_dotted_capital_i) text += "\u0307";
  } else if (kind == StepKind::drop_controls) {
    if (!is_control(character)) text += character.is_white() ? " " : character.bytes;
  } else if (kind == StepKind::space_ideographs) {
    const std::string_view space = is_ideograph(character.code) ? " " : "";
    text.append(space).append(character.bytes).append(space);
  } else if (!character.is_between(UTF8PROC_CATEGORY_MN, kind == StepKind::drop_marks
                                                             ? UTF8PROC_CATEGORY_ME
                                                             : UTF8PROC_CATEGORY_MN)) {
    text += character.bytes;
  }
}

/// Replaces each run of white space, or of two spaces and more.
std::string squeezed(std::string_view text, const TokeniserStep& step) {
  const bool any_white = step.kind == StepKind::squeeze_white;
  std::string result;
  std::size_t run = 0;
  const auto end_run = [&] {
    if (run > 0) result += run == 1 && !any_white ? " " : step.to;
    run = 0;
  };
  visit_characters(text, [&](Character character) {
    if (any_white ? character.is_white() : character.code == ' ') {
      ++run;
    } else {
      end_run();
      result += character.bytes;
    }
  });
  end_run();
  return result;
}

std::string changed(const TokeniserStep& step, std::string text) {
  switch (step.kind) {
    case StepKind::charsmap:
      return apply_charsmap(step.from, text);
    case StepKind::replace:
      return step.from.empty() || !contains(text, step.from)
                 ? std::move(text)
                 : replace_all(text, step.from, step.to);
    case StepKind::ensure_prefix:
      if (text.starts_with(step.to)) return text;
      [[fallthrough]];
    case StepKind::prepend:
      return text.empty() ? text : text.insert(0, step.to);
    case StepKind::squeeze_spaces:
    case StepKind::squeeze_white:
      return squeezed(text, step);
    case StepKind::strip_left:
      return std::string(without_leading_white(text));
    case StepKind::strip_right:
      return std::string(without_trailing_white(text));
    case StepKind::nfc:
      return in_normal_form(text, UTF8PROC_COMPOSE);
    case StepKind::nfd:
      return in_normal_form(text, UTF8PROC_DECOMPOSE);
    case StepKind::nfkc:
      return in_normal_form(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
    case StepKind::nfkd:
      return in_normal_form(text, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
    default:
      break;
  }
  std::string result;
  visit_characters(text,
                   [&](Character character) { append_changed(result, step.kind, character); });
  return result;
}

bool stand_apart(const TokeniserStep& step, Character left, Character right) {
  if (step.kind == StepKind::split_before) return right.bytes == step.from;
  if (step.kind == StepKind::split_words) return left.is_of_word() != right.is_of_word();
  return step.kind == StepKind::isolate_punctuation &&
         (left.is_punctuation() || right.is_punctuation());
}

void append_pieces(Strings& pieces, const TokeniserStep& step, std::string text) {
  if (step.kind < StepKind::split_at_white || step.kind == StepKind::ensure_prefix) {
    if (text = changed(step, std::move(text)); !text.empty()) pieces.push_back(std::move(text));
    return;
  }
  std::optional<Character> last;
  visit_characters(text, [&](Character character) {
    if (step.kind == StepKind::split_at_white && character.is_white()) return last.reset();
    if (!last || stand_apart(step, *last, character)) pieces.emplace_back();
    pieces.back() += character.bytes;
    last = character;
  });
}

}  // namespace

void pack_step(std::string& packed, const TokeniserStep& step) {
  pack(packed, step.kind);
  pack_text(packed, step.from);
  pack_text(packed, step.to);
}

Steps unpack_steps(std::string_view packed) {
  Steps steps;
  for (Unpacker parts(packed); !parts.is_at_end();) {
    steps.push_back({parts.value<StepKind>(), parts.text(), parts.text()});
  }
  return steps;
}

std::string normalise(const Steps& steps, std::string_view text) {
  std::string result(text);
  for (const TokeniserStep& step : steps) result = changed(step, std::move(result));
  return result;
}

Strings pre_tokenise(const Steps& steps, std::string_view text) {
  Strings pieces(text.empty() ? 0 : 1, std::string(text));
  for (const TokeniserStep& step : steps) {
    for (std::string& piece : std::exchange(pieces, {}))
      append_pieces(pieces, step, std::move(piece));
  }
  return pieces;
}

}  // namespace belay
