// The lexer's reading of one word: quotes, escapes and expansions.
#include <charconv>

#include "shell/lexer.hpp"

namespace belay::shell {
namespace {

constexpr std::size_t k_max_resolved_document = std::size_t{64} * 1024;

void add_text(std::vector<Part>& parts, std::string_view text, bool quoted) {
  if (parts.empty() || parts.back().kind != Part::Kind::text || parts.back().quoted != quoted) {
    parts.push_back({.quoted = quoted});
  }
  parts.back().text += text;
}

}  // namespace

RawWord Lexer::read_word() {
  const std::size_t start = at_;
  RawWord word;
  while (more()) {
    if (peek() == '(' && at_ > start && contains("=@!+*?", text_.substr(at_ - 1, 1))) {
      // An array, or an extended glob.
      word.parts.push_back(read_enclosed('(', ')', false));
    } else if (contains(k_word_ends, text_.substr(at_, 1)) &&
               !is_listed(text_.substr(at_, 2), "<( >(")) {
      break;
    } else {
      read_piece(word.parts, false);
    }
  }
  word.source = since(start);
  return word;
}

/// With `quoted`, the piece lies within braces that lie within double quotes.
void Lexer::read_piece(std::vector<Part>& parts, bool quoted) {
  if (take("\\\n")) return;
  const std::size_t start = at_;
  if (!quoted && (take("<(") || take(">("))) {
    parts.push_back({.kind = Part::Kind::opaque, .body = read_block(true)});
    parts.back().source = since(start);
  } else if (take("\\")) {
    add_text(parts, more() ? text_.substr(at_++, 1) : "\\", true);
  } else if (!quoted && take("'")) {
    add_text(parts, peek() == '\'' ? "" : take_until("'"), true);
    if (!take("'")) broken_ = true;
  } else if (take("\"") || (!quoted && take("$\""))) {
    read_quoted(parts, false);
  } else if (!quoted && take("$'")) {
    add_text(parts, read_escaped_string(), true);
  } else if (peek() == '$' || peek() == '`') {
    read_dollar(parts, quoted);
  } else {
    add_text(parts, take_until(" \t\n;&|<>()\\'\"$`{}"), quoted);
  }
}

void Lexer::read_quoted(std::vector<Part>& parts, bool in_document) {
  const std::string_view special = in_document ? "\\$`" : "\\$`\"";
  // In a huge document only substitutions are read, so that its variables use up no steps.
  const bool skims = in_document && text_.size() > k_max_resolved_document;
  bool skipped = false;
  add_text(parts, "", true);
  while (more()) {
    if (!in_document && take("\"")) return;
    if (take("\\\n")) continue;
    if (peek() == '\\' && special.find(peek(1)) != std::string_view::npos) {
      add_text(parts, text_.substr(at_ + 1, 1), true);
      at_ += 2;
    } else if (skims && peek() == '$' && peek(1) != '(') {
      if (!std::exchange(skipped, true)) parts.push_back({.kind = Part::Kind::opaque});
      add_text(parts, take_until(special), true);
    } else if (peek() == '$' || peek() == '`') {
      read_dollar(parts, true);
    } else {
      add_text(parts, take_until(special), true);
    }
  }
  broken_ = broken_ || !in_document;
}

void Lexer::read_dollar(std::vector<Part>& parts, bool quoted) {
  const std::size_t start = at_;
  Part part{.kind = Part::Kind::variable};
  if (!take("$")) {
    part = read_backticks();
  } else if (at_arithmetic()) {
    part = read_enclosed('(', ')', true);
  } else if (take("(")) {
    part = {.kind = Part::Kind::substitution, .body = read_block(true)};
  } else if (peek() == '{') {
    part = read_enclosed('{', '}', quoted);
    const std::string_view inside = part.source.substr(1, part.source.size() - 2);
    const std::string_view name =
        to_integer(inside) || inside == "@" ? inside : leading_name(inside);
    // A default or a check leaves a value that is not empty as it is.
    const std::string_view change = inside.substr(name.size(), 2);
    if (!name.empty() && (change.empty() || is_listed(change, ":- := :?"))) {
      part.kind = Part::Kind::variable;
      part.text = name;
    }
  } else if (const std::string_view name = leading_name(rest()); !name.empty()) {
    part.text = name;
    at_ += name.size();
  } else if (more() && contains("0123456789@*#?$!-", text_.substr(at_, 1))) {
    part.text = text_.substr(at_++, 1);
  } else {
    return add_text(parts, "$", quoted);
  }
  part.quoted = quoted;
  part.source = since(start);
  if (reading_.spend()) parts.push_back(std::move(part));
}

std::string Lexer::read_escaped_string() {
  constexpr std::string_view k_letters = "abeEfnrtv\\'\"?";
  constexpr std::string_view k_meanings = "\a\b\x1b\x1b\f\n\r\t\v\\'\"?";
  std::string text;
  while (more() && peek() != '\'') {
    if (!take("\\")) {
      text += take_until("\\'");
      continue;
    }
    const char letter = peek();
    if (const auto found = k_letters.find(letter); found != std::string_view::npos) {
      text += k_meanings[found];
      ++at_;
      continue;
    }
    const std::size_t hex_digits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    const auto digits = hex_digits > 0 ? rest().substr(1, hex_digits) : rest().substr(0, 3);
    unsigned code = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), code,
                                              hex_digits > 0 ? 16 : 8);
    // Characters beyond ASCII stay escaped: no program or flag is spelled with them.
    if (error != std::errc{} || (hex_digits > 2 && code > 127)) {
      text += '\\';
    } else {
      text += static_cast<char>(code);
      at_ = end - text_.data();
    }
  }
  if (!take("'")) broken_ = true;
  return text;
}

Part Lexer::read_backticks() {
  std::string script;
  for (++at_; more() && peek() != '`'; script += text_[at_++]) {
    if (peek() == '\\' && (peek(1) == '`' || peek(1) == '\\' || peek(1) == '$')) ++at_;
  }
  if (!take("`")) broken_ = true;
  return {.kind = Part::Kind::substitution,
          .body = Lexer(reading_.keep(std::move(script)), reading_).read_script()};
}

Part Lexer::read_enclosed(char open, char close, bool quoted) {
  const Nested nested(reading_);
  const std::size_t start = at_++;
  Part part{.kind = Part::Kind::opaque};
  int depth = 1;
  while (depth > 0 && more() && reading_.spend()) {
    if (peek() == close || (peek() == open && open == '(')) {
      depth += text_[at_++] == close ? -1 : 1;
    } else {
      read_piece(part.inner, quoted);
    }
  }
  broken_ = broken_ || depth > 0;
  part.source = since(start);
  return part;
}

/// `((a); b)` starts the same way, but is two subshells.
bool Lexer::at_arithmetic() const {
  if (!rest().starts_with("((")) return false;
  int depth = 1;
  for (std::size_t ahead = 2; ahead < 1024 && peek(ahead) != '\0'; ++ahead) {
    if (peek(ahead) == '(') ++depth;
    if (peek(ahead) == ')' && --depth == 0) return peek(ahead + 1) == ')';
  }
  return false;
}

}  // namespace belay::shell
