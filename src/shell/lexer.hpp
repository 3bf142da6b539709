// Cuts a line into simple commands, and the keywords and operators between them. Words and
// here-documents are read here, in one pass, because the grammar errs on some valid ones.
#pragma once

#include "shell/syntax.hpp"

namespace belay::shell {

struct Token {
  /// A keyword or an operator. Empty for a run of words and redirections.
  std::string_view symbol;
  Statement run;
};

class Lexer {
 public:
  /// The text must outlive the result.
  Lexer(std::string_view text, Reading& reading) : text_(text), reading_(reading) {}

  Block read_script();

 private:
  struct PendingDocument {
    std::string delimiter;
    bool expands = false;
    bool strips_tabs = false;
    std::shared_ptr<RawWord> body;
  };

  // lexer.cpp
  Block read_block(bool in_parentheses);
  std::string_view read_operator();
  std::string_view read_keyword();
  Statement read_run(std::string_view after);
  void read_test(Statement& run);
  bool read_redirect(Statement& run);
  void read_documents(bool in_parentheses);
  void skip_blanks();

  // lexer_words.cpp
  RawWord read_word();
  void read_piece(std::vector<Part>& parts, bool quoted);
  void read_quoted(std::vector<Part>& parts, bool in_document);
  void read_dollar(std::vector<Part>& parts, bool quoted);
  std::string read_escaped_string();
  Part read_backticks();
  Part read_enclosed(char open, char close, bool quoted);
  [[nodiscard]] bool at_arithmetic() const;

  [[nodiscard]] bool more() const { return at_ < text_.size() && reading_.steps_left >= 0; }
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[nodiscard]] std::string_view since(std::size_t start) const {
    return text_.substr(start, at_ - start);
  }
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool take(std::string_view expected);
  /// Takes at least one character, and then all before the first of `stops`.
  std::string_view take_until(std::string_view stops);

  std::string_view text_;
  Reading& reading_;
  std::size_t at_ = 0;
  bool broken_ = false;
  std::vector<PendingDocument> pending_;
};

constexpr std::string_view k_word_ends = " \t\n;&|<>()";

}  // namespace belay::shell
