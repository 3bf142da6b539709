#include "shell/lexer.hpp"

#include "shell/grammar.hpp"

namespace belay::shell {

Block Lexer::read_script() {
  Block block = read_block(false);
  if (!broken_) return block;
  reading_.unknown.emplace_back(text_);
  Block recovered;
  recovered.push_back({.kind = Statement::Kind::uncertain, .body = std::move(block)});
  return recovered;
}

Block Lexer::read_block(bool in_parentheses) {
  const Nested nested(reading_);
  auto outer_documents = std::exchange(pending_, {});
  std::vector<Token> tokens;
  // Within `case`, a closing parenthesis ends a pattern.
  std::string open;
  bool closed = false;
  for (skip_blanks(); more() && reading_.spend(); skip_blanks()) {
    const std::string_view before = tokens.empty() ? "\n" : tokens.back().symbol;
    std::string_view symbol = read_operator();
    if (symbol.empty() && !is_listed(before, "for select case function")) symbol = read_keyword();
    if (symbol == ")" && open.empty() && in_parentheses) {
      closed = true;
      break;
    }
    if (symbol == "(" || symbol == "case") open += symbol[0];
    if ((symbol == ")" && open.ends_with('(')) || (symbol == "esac" && open.ends_with('c'))) {
      open.pop_back();
    }
    if (symbol == "\n") {
      read_documents(in_parentheses);
      if (is_listed(before, "\n ; & && || | |&")) continue;
    }
    if (symbol == "time") continue;
    tokens.push_back({symbol, symbol.empty() ? read_run(before) : Statement{}});
  }
  pending_ = std::move(outer_documents);
  Structure structure = structure_of(std::move(tokens), reading_);
  broken_ = broken_ || !structure.valid || closed != in_parentheses;
  return std::move(structure.block);
}

std::string_view Lexer::read_operator() {
  if (rest().starts_with("&>") || at_arithmetic()) return "";
  for (const char* symbol : {"\n", ";;&", ";;", ";&", ";", "&&", "&", "||", "|&", "|", "(", ")"}) {
    if (take(symbol)) return symbol;
  }
  return "";
}

std::string_view Lexer::read_keyword() {
  const std::string_view word = rest().substr(0, rest().find_first_of(k_word_ends));
  // Before a simple command, `time` is read as a wrapper.
  const std::string_view next = trim(rest().substr(word.size(), 16));
  const bool times_compound =
      word == "time" && is_listed(next.substr(0, next.starts_with('(') ? 1 : next.find(' ')),
                                  "( { for while until if case");
  if (!times_compound &&
      !is_listed(word,
                 "if then elif else fi for select while until do done case esac function { } !")) {
    return "";
  }
  at_ += word.size();
  return word;
}

Statement Lexer::read_run(std::string_view after) {
  Statement run;
  for (; more() && reading_.spend(); skip_blanks()) {
    const std::size_t start = at_;
    if (run.words.empty() && at_arithmetic()) {
      run.words.push_back({"((", {{.quoted = true, .text = "(("}}});
      Part sum = read_enclosed('(', ')', true);
      sum.source = since(start);
      run.words.push_back({sum.source, {std::move(sum)}});
      break;
    }
    if (read_redirect(run) || (after == "case" && take("\n"))) continue;
    RawWord word = read_word();
    if (at_ == start) break;
    run.words.push_back(std::move(word));
    if (run.words.size() == 1 && run.words[0].source == "[[") read_test(run);
    if (after == "function" || (after == "case" && run.words.size() == 2)) break;
  }
  return run;
}

/// Between double brackets, operators are words.
void Lexer::read_test(Statement& run) {
  for (skip_blanks(); more() && reading_.spend(); skip_blanks()) {
    RawWord word = read_word();
    if (word.source.empty()) {
      word.source = text_.substr(at_++, 1);
      word.parts.push_back({.quoted = true, .text = std::string(word.source)});
    }
    run.words.push_back(std::move(word));
    if (run.words.back().source == "]]") return;
  }
  broken_ = true;
}

bool Lexer::read_redirect(Statement& run) {
  using Kind = Redirect::Kind;
  const std::size_t start = at_;
  while (is_digit(peek()) && at_ - start < 4) ++at_;
  const auto number = to_integer(since(start));
  std::string_view sign;
  for (const char* candidate :
       {"<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">", "&>>", "&>"}) {
    if (sign.empty() && take(candidate)) sign = candidate;
  }
  if (sign.empty() || (sign.size() == 1 && peek() == '(') || (number && sign[0] == '&')) {
    at_ = start;
    return false;
  }
  skip_blanks();
  auto target = std::make_shared<RawWord>(read_word());
  broken_ = broken_ || target->source.empty();

  Kind kind = sign == "<" ? Kind::read : sign.ends_with(">>") ? Kind::append : Kind::write;
  if (sign.starts_with("<<")) kind = Kind::text;
  if (sign == "<&" ||
      (sign == ">&" && (number || target->source == "-" || to_integer(target->source)))) {
    kind = Kind::duplicate;
  }
  if (sign == "<<" || sign == "<<-") {
    PendingDocument document{.expands = true, .strips_tabs = sign == "<<-", .body = target};
    for (const Part& part : target->parts) {
      document.delimiter += part.kind == Part::Kind::text ? part.text : part.source;
      document.expands = document.expands && !part.quoted;
    }
    target->parts.clear();
    pending_.push_back(std::move(document));
  }
  run.redirects.push_back(
      {kind, static_cast<int>(number.value_or(sign[0] == '<' ? 0 : 1)), target});
  return true;
}

void Lexer::read_documents(bool in_parentheses) {
  for (const PendingDocument& document : std::exchange(pending_, {})) {
    std::string body;
    const std::string closing = document.delimiter + ")";
    while (more()) {
      while (document.strips_tabs && peek() == '\t') ++at_;
      const std::string_view line = rest().substr(0, rest().find('\n'));
      if (in_parentheses && line.starts_with(closing)) {
        at_ += document.delimiter.size();
        break;
      }
      at_ += line.size();
      take("\n");
      if (line == document.delimiter) break;
      body.append(line).push_back('\n');
    }
    if (document.expands) {
      Lexer inner(reading_.keep(std::move(body)), reading_);
      inner.read_quoted(document.body->parts, true);
      broken_ = broken_ || inner.broken_;
    } else {
      document.body->parts.push_back({.quoted = true, .text = std::move(body)});
    }
  }
}

void Lexer::skip_blanks() {
  while (take(" ") || take("\t") || take("\\\n")) {
  }
  if (peek() == '#') take_until("\n");
}

bool Lexer::take(std::string_view expected) {
  if (!rest().starts_with(expected)) return false;
  at_ += expected.size();
  return true;
}

std::string_view Lexer::take_until(std::string_view stops) {
  const std::size_t start = at_;
  at_ = std::min(text_.find_first_of(stops, at_ + 1), text_.size());
  return since(start);
}

}  // namespace belay::shell
