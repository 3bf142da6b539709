// Follows a line as a shell would, and notes each command where a shell would run it.
#pragma once

#include <span>

#include "shell/expansion.hpp"

namespace belay::shell {

class Walker {
 public:
  explicit Walker(bool always_use_grammar = false) {
    reading_.always_use_grammar = always_use_grammar;
  }

  /// Once for each walker.
  Script walk(std::string_view line, std::string_view folder,
              ExecutionPath path = ExecutionPath::merged);

 private:
  /// What a statement prints, where that can be told.
  using Output = std::optional<Word>;
  using Statements = std::span<const Statement>;

  /// What a statement inherits from those around it.
  struct Context {
    /// If the line exits 0, the statement ran and exited 0.
    bool decides = false;
    /// Its status is being tested, which suspends `set -e`.
    bool tested = false;
    Output input;
    bool is_piped = false;
    std::optional<CommandIndex> input_producer;
    std::vector<Redirect> redirects;
    Strings wrappers;
    std::vector<Assignment> assignments;
  };

  // walker.cpp
  Output run_text(std::string_view text, Scope& scope, const Context& context);
  Output run_block(Statements block, Scope& scope, const Context& context);
  Output run_list(Statements list, bool is_last, Scope& scope, const Context& context);
  Output run_pipeline(Statements stages, Scope& scope, const Context& context);
  Output run_statement(const Statement& statement, Scope& scope, Context context);
  Output run_compound(const Statement& statement, Scope& scope, Context context);
  void run_branches(const Statement& statement, Scope& scope, const Context& context);
  void run_repeatedly(const Block& body, Scope& scope, const Context& context);
  void run_for_each(const Statement& loop, Scope& scope, const Context& context);
  /// Joins `scope` with `other`, which is the state at the end of `other_path`.
  void merge_paths(Scope& scope, const Scope& other, ExecutionPath other_path) const;
  /// The latest command, if it was noted at or after `first` and `statement` is simple.
  [[nodiscard]] std::optional<CommandIndex> find_producer(const Statement& statement,
                                                          CommandIndex first) const;
  Expander expander_for(const Scope& scope, const Context& context);
  Scope copy_of(const Scope& scope);
  bool spend_on(const Context& context);

  // walker_commands.cpp
  Output run_simple(const Statement& statement, Scope& scope, Context context);
  /// The elements of `literal`, which is `(a b c)`. Null if it cannot be parsed.
  std::shared_ptr<const Words> expand_array(std::string_view literal, Expander& expander);
  Output run_words(Words words, Scope& scope, Context context);
  Output run_function(const Statement& function, Words arguments, Scope& scope,
                      const Context& context);
  Output run_script_word(const Word& script, Scope& scope, const Context& context);
  bool run_shell(const Command& command, const Scope& scope, Context context);
  bool run_git_alias(Command& command, const Scope& scope, Context context);
  void apply_builtin(const Command& command, Scope& scope);
  [[nodiscard]] bool is_directory_certain(const std::string& path, const Scope& scope) const;
  void note(Command command, const Context& context);

  Reading reading_;
  std::forward_list<Block> blocks_;
  std::vector<Command> commands_;
  std::vector<const Statement*> called_;
};

}  // namespace belay::shell
