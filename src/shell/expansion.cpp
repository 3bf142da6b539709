#include "shell/expansion.hpp"

#include "util/environment.hpp"
#include "util/glob.hpp"

namespace belay::shell {
namespace {

constexpr std::int64_t k_max_range = 64;

bool looks_like_glob(std::string_view text) {
  const std::size_t bracket = text.find('[');
  return text.find_first_of("*?") != std::string_view::npos ||
         text.find(']', bracket) != std::string_view::npos;
}

/// The items of `1..3`. Other ranges are one unknown word, and what is no range has none.
Words range_items(const std::string& range) {
  const std::size_t dots = range.find("..");
  if (dots == std::string::npos || dots == 0 || !is_alnum(range.back())) return {};
  const auto first = to_integer(range.substr(0, dots));
  const auto last = to_integer(range.substr(dots + 2));
  if (!first || !last || *first < 0 || *last < *first || *last - *first >= k_max_range ||
      (range[0] == '0' && dots > 1)) {
    return {unknown_word("{" + range + "}")};
  }
  Words items;
  for (std::int64_t step = 0; step <= *last - *first; ++step)
    items.push_back({std::to_string(*first + step)});
  return items;
}

/// Applies `%pattern`, `%%pattern`, `#pattern` or `##pattern` to `value`.
std::string remove_affix(const std::string& value, const std::string& operation) {
  const bool is_longest = operation.size() > 1 && operation[1] == operation[0];
  const bool is_suffix = operation[0] == '%';
  const std::string pattern = operation.substr(is_longest ? 2 : 1);
  for (std::size_t step = 0; step <= value.size(); ++step) {
    const std::size_t size = is_longest ? value.size() - step : step;
    const std::size_t offset = is_suffix ? value.size() - size : 0;
    if (matches_wildcard(pattern, value.substr(offset, size)))
      return std::string(value).erase(offset, size);
  }
  return value;
}

}  // namespace

Word unknown_word(std::string_view source) {
  return {.text = std::string(source), .known = false};
}

Word joined(std::span<const Word> words) {
  Word line;
  for (const Word& word : words) {
    if (&word != words.data()) line.append({" "});
    line.append(word);
  }
  return line;
}

void Expander::add_fields(const RawWord& word, Words& fields) {
  if (word.source == "\"$@\"" && scope_.parameters && scope_.parameters->empty()) return;
  Words unexpanded;
  expand_braces(resolve(word.parts), unexpanded);
  GlobOptions options = scope_.glob_options;
  // Setting GLOBIGNORE turns `dotglob` on.
  options.matches_dotfiles = options.matches_dotfiles || scope_.variables.contains("GLOBIGNORE");
  options.has_zsh_operators =
      options.has_zsh_operators && std::ranges::any_of(word.parts, [](const Part& part) {
        return !part.quoted && part.text.find_first_of("^~") != std::string::npos;
      });
  for (Word& field : unexpanded)
    add_glob_matches(std::move(field), scope_.folder, options, reading_.glob_steps_left, fields);
}

Word Expander::whole(const RawWord& word) {
  Word joined;
  for (const Piece& piece : resolve(word.parts)) joined.append(piece.word);
  return joined;
}

Expander::Pieces Expander::resolve(const std::vector<Part>& parts) {
  Pieces pieces;
  for (const Part& part : parts) {
    if (!reading_.spend_bytes(part.text.size() + part.source.size())) break;
    const auto kind = part.quoted ? Piece::Kind::fixed : Piece::Kind::value;
    if (part.kind == Part::Kind::text) {
      if (part.quoted) {
        pieces.push_back({kind, {part.text}});
      } else {
        add_bare(part.text, &part == &parts.front(), &part == &parts.back(), pieces);
      }
      continue;
    }
    if (const Words* list = scope_.find_list(part)) {
      for (const Word& parameter : *list) {
        if (!reading_.spend_bytes(parameter.text.size())) break;
        if (&parameter != &list->front()) pieces.push_back({Piece::Kind::gap, {" "}});
        pieces.push_back({kind, parameter});
      }
      continue;
    }
    const Pieces inner = resolve(part.inner);
    if (part.source.starts_with('(') && !pieces.empty() &&
        pieces.back().kind == Piece::Kind::bare &&
        contains(k_glob_group_operators, tail_of(pieces.back().word.text, 1))) {
      add_glob_group(part, inner, pieces);
      continue;
    }
    std::optional<Word> value = part.body.empty() ? std::nullopt : substitute_(part.body);
    if (part.kind == Part::Kind::opaque) value.reset();
    if (part.kind == Part::Kind::variable) {
      value = scope_.value_of(part.text);
      if (value && value->text.empty() && contains(part.source, ":")) value.reset();
    }
    const bool is_merged = reading_.path == ExecutionPath::merged;
    if (!is_merged && (part.kind == Part::Kind::variable || part.source.starts_with("${")))
      value = expand_parameter(part, inner);
    Word unknown = unknown_word(part.source);
    if (value && !value->known && value->known_bytes == 0 &&
        (is_merged || value->known_suffix_bytes == 0)) {
      if (value->known_suffix_bytes == 0) unknown.producer = value->producer;
      unknown.is_checked = value->is_checked;
      value.reset();
    }
    if (value && !reading_.spend_bytes(value->text.size())) break;
    pieces.push_back({value ? kind : Piece::Kind::fixed, value ? *value : unknown});
  }
  return pieces;
}

std::optional<Word> Expander::expand_parameter(const Part& part, const Pieces& inner) {
  Word operation;
  for (const Piece& piece : inner) operation.append(piece.word);
  const std::string name(part.text.empty() ? leading_name(operation.known_prefix()) : part.text);
  operation = operation.from(std::min(name.size(), operation.text.size()));
  const std::string_view sign =
      std::string_view(operation.text).substr(operation.text.starts_with(':') ? 1 : 0, 1);

  std::optional<Word> value = scope_.value_of(name);
  // A number makes a name unique, so any number that no file is named after can stand for it.
  if (!value && is_listed(name, "$ PPID")) value = Word{name == "$" ? "99999998" : "99999999"};
  if (!value && is_listed(name, "RANDOM SRANDOM"))
    value = Word{"99999" + std::to_string(reading_.steps_left)};
  const bool is_inherited = !value && !leading_name(name).empty() &&
                            !scope_.variables.contains(name) &&
                            !is_listed(name,
                                       "_ PWD OLDPWD SECONDS UID EUID BASHPID BASH_SOURCE "
                                       "HOSTNAME LINENO EPOCHSECONDS REPLY");
  if (is_inherited) value = Word{std::string(env(name.c_str()))};
  const bool is_empty = value && value->text.empty();
  if (is_empty && is_listed(sign, "- =")) {
    Word fallback = operation.from(operation.text.find(sign) + 1);
    if (sign == "=") assigned_defaults.push_back({name, fallback});
    return fallback;
  }
  if (is_empty && (sign == "?" || checks_variables)) reading_.checked_variables.push_back(name);
  if (is_empty &&
      (is_in(name, reading_.checked_variables) || (is_inherited && scope_.rejects_unset)))
    return Word{.text = std::string(part.source), .known = false, .is_checked = true};
  if (operation.text.empty() || is_listed(sign, "- = ?") || is_empty) return value;
  constexpr std::size_t k_max_affix_bytes = 1024;
  if (value && value->known && operation.known && contains("%#", operation.text.substr(0, 1)) &&
      value->text.size() + operation.text.size() < k_max_affix_bytes &&
      reading_.spend(value->text.size() / 8))
    return Word{remove_affix(value->text, operation.text)};
  return std::nullopt;
}

void Expander::add_glob_group(const Part& group, const Pieces& inner, Pieces& pieces) {
  Word alternatives;
  for (const Piece& piece : inner) alternatives.append(piece.word);
  // `inner` lacks nested parentheses, and the source has its quotes and variables unresolved.
  const bool is_plain = group.source.find_first_of("$`'\"\\") == std::string_view::npos;
  const bool is_known =
      (is_plain || (alternatives.known && !contains(group.source.substr(1), "("))) &&
      std::ranges::all_of(pieces, [](const Piece& piece) { return piece.word.known; });
  std::string text = is_plain ? std::string(group.source) : "(" + alternatives.text + ")";
  if (!is_known) {
    pieces.back().word.text.pop_back();
    text = "*";
  }
  pieces.push_back({Piece::Kind::fixed, {.text = std::move(text), .has_glob = true}});
}

void Expander::add_bare(std::string_view text, bool starts_word, bool ends_word, Pieces& pieces) {
  const std::size_t sign = assignment_sign(text);
  const std::size_t tilde = sign > 0 ? sign + 1 : 0;
  if (starts_word && text.substr(tilde).starts_with('~') && (ends_word || contains(text, "/"))) {
    const std::string_view name = text.substr(tilde, text.find('/', tilde) - tilde);
    const auto home = scope_.value_of(name == "~" ? "HOME" : name == "~+" ? "PWD" : "~");
    pieces.push_back({Piece::Kind::fixed, {std::string(text.substr(0, tilde))}});
    pieces.push_back({Piece::Kind::fixed, home.value_or(unknown_word(name))});
    text.remove_prefix(tilde + name.size());
  }
  // Each brace and comma is a piece of its own.
  while (!text.empty() && reading_.spend()) {
    const std::size_t size = std::clamp<std::size_t>(text.find_first_of("{,}"), 1, text.size());
    pieces.push_back({Piece::Kind::bare, {std::string(text.substr(0, size))}});
    text.remove_prefix(size);
  }
}

void Expander::expand_braces(const Pieces& pieces, Words& fields) {
  const Nested nested(reading_);
  for (const Piece& piece : pieces) {
    if (!reading_.spend_bytes(piece.word.text.size())) return;
  }
  const auto is = [](const Piece& piece, std::string_view sign) {
    return piece.kind == Piece::Kind::bare && piece.word.text == sign;
  };
  for (auto open = pieces.begin(); open != pieces.end(); ++open) {
    if (!is(*open, "{")) continue;
    std::vector<Pieces> choices(1);
    auto close = open + 1;
    for (int depth = 0; close != pieces.end() && (depth > 0 || !is(*close, "}")); ++close) {
      if (!reading_.spend_bytes(close->word.text.size())) return;
      depth += static_cast<int>(is(*close, "{")) - static_cast<int>(is(*close, "}"));
      if (depth == 0 && is(*close, ",")) {
        choices.emplace_back();
      } else {
        choices.back().push_back(*close);
      }
    }
    if (close == pieces.end()) continue;
    if (choices.size() == 1) {
      choices.clear();
      if (close != open + 2 || open[1].kind != Piece::Kind::bare) continue;
      for (const Word& item : range_items(open[1].word.text))
        choices.push_back({{Piece::Kind::fixed, item}});
      if (choices.empty()) continue;
    }
    for (Pieces& choice : choices) {
      if (!reading_.spend()) return;
      choice.insert(choice.begin(), pieces.begin(), open);
      choice.insert(choice.end(), close + 1, pieces.end());
      expand_braces(choice, fields);
    }
    return;
  }
  split_fields(pieces, fields);
}

void Expander::split_fields(const Pieces& pieces, Words& fields) {
  bool in_field = false;
  const auto add = [&](Word word, bool unquoted) {
    if (!std::exchange(in_field, true)) fields.emplace_back();
    word.has_glob = word.has_glob || (unquoted && looks_like_glob(word.known_prefix()));
    fields.back().append(word);
  };
  for (const auto& [kind, word] : pieces) {
    if (kind == Piece::Kind::gap) {
      in_field = false;
    } else if (kind != Piece::Kind::value) {
      add(word, kind == Piece::Kind::bare);
    } else {
      const std::string_view prefix = word.known_prefix();
      if (!prefix.empty() && is_space(prefix.front())) in_field = false;
      for (const std::string_view field : split(prefix)) {
        if (!reading_.spend()) return;
        if (field.data() != prefix.data()) in_field = false;
        add({std::string(field)}, true);
      }
      if (!prefix.empty() && is_space(prefix.back())) in_field = false;
      if (!word.known) add(word.from(prefix.size()), false);
    }
  }
}

}  // namespace belay::shell
