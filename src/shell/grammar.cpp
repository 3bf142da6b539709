#include "shell/grammar.hpp"

#include <tree_sitter/api.h>

#include <map>

#include "util/clock.hpp"

extern "C" const TSLanguage* tree_sitter_bash();

namespace belay::shell {
namespace {

using Kind = Statement::Kind;
using Tree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

constexpr Time k_time_limit = k_second / 2;

std::optional<Join> join_of(std::string_view symbol) {
  if (symbol == ";" || symbol == "\n") return Join::sequence;
  if (symbol == "&") return Join::background;
  if (symbol == "&&") return Join::on_success;
  if (symbol == "||") return Join::on_failure;
  if (symbol == "|" || symbol == "|&") return Join::pipe;
  return std::nullopt;
}

bool is_plain(const std::vector<Token>& tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (at % 2 == 0 ? !tokens[at].symbol.empty() : !join_of(tokens[at].symbol)) return false;
  }
  return tokens.empty() || !is_listed(tokens.back().symbol, "&& || | |&");
}

Block flat_block(std::vector<Token>& tokens) {
  Block block;
  std::string_view before;
  for (Token& token : tokens) {
    if (token.symbol.empty()) {
      if (is_listed(before, "for select case")) token.run.kind = Kind::group;
      block.push_back(std::move(token.run));
    } else if (const auto join = join_of(token.symbol); join && !block.empty()) {
      block.back().next = *join;
    }
    before = token.symbol;
  }
  return block;
}

Tree parse_outline(std::string_view outline) {
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(),
                                                                      ts_parser_delete);
  ts_parser_set_language(parser.get(), tree_sitter_bash());
  const auto read = [](void* payload, std::uint32_t offset, TSPoint, std::uint32_t* size) {
    const auto& text = *static_cast<std::string_view*>(payload);
    const std::size_t start = std::min<std::size_t>(offset, text.size());
    *size = static_cast<std::uint32_t>(text.size() - start);
    return text.data() + start;
  };
  const auto is_late = [](TSParseState* state) {
    return static_cast<Stopwatch*>(state->payload)->milliseconds() > k_time_limit;
  };
  Stopwatch watch;
  Tree tree(ts_parser_parse_with_options(parser.get(), nullptr,
                                         {&outline, read, TSInputEncodingUTF8}, {&watch, is_late}),
            ts_tree_delete);
  if (tree && ts_node_has_error(ts_tree_root_node(tree.get()))) tree.reset();
  return tree;
}

/// The line as the grammar sees it, with one letter standing for each run of words.
class Outline {
 public:
  Outline(std::vector<Token>& tokens, Reading& reading) : reading_(reading) {
    std::string_view before;
    bool in_pattern = false;
    bool after_command = false;
    for (Token& token : tokens) {
      if (token.symbol == "\n") {
        // After a pipeline of three, the grammar can take a newline for a space.
        if (std::exchange(after_command, false)) text_ += " ;";
        continue;
      }
      if (!token.symbol.empty()) {
        text_.append(" ").append(token.symbol);
      } else if (token.run.words.empty() && is_listed(before, ") } done fi esac")) {
        trailing_[text_.size()] = &token.run;
      } else {
        runs_[text_.size() + 1] = &token.run;
        text_ += before == "case" ? " w in" : " w";
      }
      after_command = token.symbol.empty()
                          ? before != "case" && before != "function"
                          : is_listed(token.symbol, "} done fi esac") ||
                                (token.symbol == ")" && !in_pattern && before != "(");
      if (is_listed(token.symbol, "case ;; ;& ;;& ) esac"))
        in_pattern = !is_listed(token.symbol, ") esac");
      before = token.symbol;
    }
  }

  std::optional<Structure> nest() {
    const Tree tree = parse_outline(text_);
    if (!tree) {
      // A failure may have been slow, so only so many are allowed.
      reading_.spend(20'000);
      return std::nullopt;
    }
    Block block;
    add_children(ts_tree_root_node(tree.get()), block);
    // Nothing is lost where the grammar found no place for it.
    Structure structure{std::move(block), valid_ && runs_.empty() && trailing_.empty()};
    for (auto* left : {&runs_, &trailing_}) {
      for (const auto& [offset, run] : *left) structure.block.push_back(std::move(*run));
    }
    return structure;
  }

 private:
  void add_children(TSNode node, Block& block) {
    const Nested nested(reading_);
    TSTreeCursor cursor = ts_tree_cursor_new(node);
    for (bool found = ts_tree_cursor_goto_first_child(&cursor); found && reading_.spend();
         found = ts_tree_cursor_goto_next_sibling(&cursor)) {
      add(ts_tree_cursor_current_node(&cursor), block);
    }
    ts_tree_cursor_delete(&cursor);
  }

  void add(TSNode node, Block& block) {
    const std::string_view type = ts_node_type(node);
    const std::size_t first = block.size();
    if (type == "command") {
      // The grammar takes a stray keyword for a name, and lets a subshell follow a name.
      const bool has_more = ts_node_child_count(node) > 1;
      if (has_more || !runs_.contains(ts_node_start_byte(node))) valid_ = false;
      block.push_back(take(runs_, ts_node_start_byte(node)));
      if (has_more) add_children(node, block);
    } else if (const auto kind = compound_kind(type)) {
      block.push_back(compound(node, *kind));
    } else if (const auto join = join_of(type); join && !block.empty()) {
      block.back().next = *join;
    } else if (is_listed(type, "then elif else ;; ;& ;;&")) {
      block.push_back({.kind = Kind::branches});
    } else if (type == "case_item") {
      block.push_back({.kind = Kind::branches});
      add_children(node, block);
    } else if (is_listed(type, "word extglob_pattern") &&
               runs_.contains(ts_node_start_byte(node))) {
      // A pattern: its words are expanded, and nothing more.
      block.push_back(take(runs_, ts_node_start_byte(node)));
      block.back().kind = Kind::group;
    } else if (ts_node_child_count(node) > 0) {
      add_children(node, block);
      if (type == "negated_command" && first < block.size()) block[first].negated = true;
    }
  }

  static std::optional<Kind> compound_kind(std::string_view type) {
    if (type == "compound_statement") return Kind::group;
    if (type == "subshell") return Kind::subshell;
    if (type == "if_statement" || type == "case_statement") return Kind::branches;
    if (type == "while_statement") return Kind::loop;
    if (type == "for_statement") return Kind::for_each;
    if (type == "function_definition") return Kind::function;
    return std::nullopt;
  }

  Statement compound(TSNode node, Kind kind) {
    Statement statement{.kind = kind};
    if (is_listed(ts_node_type(node), "for_statement case_statement function_definition")) {
      statement.words = take(runs_, ts_node_start_byte(ts_node_named_child(node, 0))).words;
    }
    add_children(node, statement.body);
    statement.redirects = take(trailing_, ts_node_end_byte(node)).redirects;
    if (kind == Kind::branches) statement.body = split_branches(std::move(statement.body));
    return statement;
  }

  /// `add` leaves an empty statement between one branch and the next.
  static Block split_branches(Block flat) {
    Block branches(1, {.kind = Kind::group});
    for (Statement& statement : flat) {
      if (statement.kind == Kind::branches && statement.body.empty()) {
        branches.push_back({.kind = Kind::group});
      } else {
        branches.back().body.push_back(std::move(statement));
      }
    }
    return branches;
  }

  static Statement take(std::map<std::size_t, Statement*>& runs, std::size_t offset) {
    const auto found = runs.extract(offset);
    return found ? std::move(*found.mapped()) : Statement{};
  }

  Reading& reading_;
  std::string text_;
  bool valid_ = true;
  /// By where they start in the text.
  std::map<std::size_t, Statement*> runs_;
  /// The redirections of compound commands, by where those end. The grammar would bind them to
  /// the whole list.
  std::map<std::size_t, Statement*> trailing_;
};

}  // namespace

Structure structure_of(std::vector<Token> tokens, Reading& reading) {
  if (!reading.always_use_grammar && is_plain(tokens)) return {flat_block(tokens)};
  if (reading.spend()) {
    if (auto structure = Outline(tokens, reading).nest()) return std::move(*structure);
  }
  return {flat_block(tokens), false};
}

}  // namespace belay::shell
