#include "shell/walker.hpp"

#include "shell/lexer.hpp"
#include "util/file_status.hpp"

namespace belay::shell {
namespace {

using Kind = Statement::Kind;
using Statements = std::span<const Statement>;

constexpr std::size_t k_max_unrolled = 64;

/// Cuts after each statement whose join `ends` a part.
std::vector<Statements> cut(Statements all, bool (*ends)(Join)) {
  std::vector<Statements> parts;
  for (std::size_t start = 0, at = 0; at < all.size(); ++at) {
    if (!ends(all[at].next) && at + 1 < all.size()) continue;
    parts.push_back(all.subspan(start, at + 1 - start));
    start = at + 1;
  }
  return parts;
}

/// Whether this, run after a failure, ends the shell with a failure.
bool gives_up(const Statement& statement, bool follows_failure = true) {
  if (statement.kind == Kind::group && !statement.body.empty()) {
    const Block& body = statement.body;
    return (body.size() == 1 || body[body.size() - 2].next == Join::sequence) &&
           gives_up(body.back(), body.size() == 1);
  }
  const auto& words = statement.words;
  if (statement.kind != Kind::simple || words.empty() || words[0].source != "exit") return false;
  if (words.size() == 1 || words[1].source == "$?") return follows_failure;
  return to_integer(words[1].source).value_or(0) != 0;
}

/// Whether the statements after this one in its block are skipped, whatever its status.
bool leaves_block(const Statement& statement) {
  if (statement.kind == Kind::group && !statement.body.empty())
    return leaves_block(statement.body.back());
  return statement.kind == Kind::simple && !statement.words.empty() &&
         is_listed(statement.words[0].source, "exit return continue break");
}

/// Replaces each glob among the words of a `for` loop by its matches, if they are few enough to
/// unroll.
Words expand_loop_globs(Words words, const std::string& directory) {
  Words expanded;
  for (const Word& word : words) {
    const Strings matches = word.known && word.has_glob && !directory.empty()
                                ? expand_glob(word.text, directory)
                                : Strings();
    if (matches.empty()) expanded.push_back(word);
    for (const std::string& match : matches) expanded.push_back({match});
    if (expanded.size() > k_max_unrolled + 2) return words;
  }
  return expanded;
}

/// Continues from the failure of the `cd` that may fail, if there was one.
void apply_failed_cd(Scope& scope) {
  if (auto directory = std::exchange(scope.directory_on_failure, std::nullopt))
    scope.folder = std::move(*directory);
}

}  // namespace

Script Walker::walk(std::string_view line, std::string_view folder, ExecutionPath path) {
  reading_.path = path;
  // Reading and following have a bound each, so that the start of an overlong line is still seen.
  const std::int64_t steps = reading_.steps_left;
  const Block block = Lexer(line, reading_).read_script();
  const bool read_all = std::exchange(reading_.steps_left, steps) >= 0;
  Scope scope{.folder = std::string(folder)};
  if (path != ExecutionPath::merged) scope.parameters = std::make_shared<const Words>();
  run_block(block, scope, {.decides = read_all});
  if (!read_all || !reading_.spend()) reading_.unknown = {std::string(line)};
  return {std::move(commands_), std::move(reading_.unknown)};
}

Walker::Output Walker::run_text(std::string_view text, Scope& scope, const Context& context) {
  if (!reading_.spend(text.size() / 64)) return std::nullopt;
  Block block = Lexer(reading_.keep(std::string(text)), reading_).read_script();
  return run_block(blocks_.emplace_front(std::move(block)), scope, context);
}

Walker::Output Walker::run_block(Statements block, Scope& scope, const Context& context) {
  const Nested nested(reading_);
  const auto lists =
      cut(block, [](Join join) { return join == Join::sequence || join == Join::background; });
  Output output;
  for (const Statements& list : lists) {
    if (!spend_on(context)) return std::nullopt;
    Output more;
    if (list.back().next == Join::background) {
      Scope apart = copy_of(scope);
      Context detached = context;
      detached.decides = false;
      run_list(list, false, apart, detached);
    } else {
      more = run_list(list, &list == &lists.back(), scope, context);
    }
    if (&list == &lists.front() || !more) {
      output = std::move(more);
    } else if (output) {
      output->append({"\n"});
      output->append(*more);
    }
  }
  return output;
}

Walker::Output Walker::run_list(Statements list, bool is_last, Scope& scope,
                                const Context& context) {
  auto pipelines = cut(list, [](Join join) { return join != Join::pipe; });
  // After `a || exit 1`, only the path on which `a` succeeded goes on.
  Statements way_out;
  if (pipelines.size() > 1 && pipelines.end()[-2].back().next == Join::on_failure &&
      pipelines.back().size() == 1 &&
      (reading_.path == ExecutionPath::merged ? gives_up(pipelines.back()[0])
                                              : leaves_block(pipelines.back()[0]))) {
    way_out = pipelines.back();
    pipelines.pop_back();
  }
  const bool single = pipelines.size() == 1;
  // `set -e` lets a group pass that ends in a failed `a && b`.
  const bool checked =
      is_last || !way_out.empty() ||
      (single && scope.exits_on_error && !context.tested && list[0].kind != Kind::group);
  std::size_t first_deciding = 0;
  for (std::size_t at = 0; at + 1 < pipelines.size(); ++at) {
    if (pipelines[at].back().next == Join::on_failure) first_deciding = at + 2;
  }

  const Scope before = first_deciding > 0 || !way_out.empty() ? copy_of(scope) : Scope{};
  const std::vector<CommandIndex> succeeded_before = scope.succeeded;
  auto outer_failure = std::exchange(scope.directory_on_failure, std::nullopt);
  Scope after_first;
  Output output;
  Context inner = context;
  for (std::size_t at = 0; at < pipelines.size() && spend_on(context); ++at) {
    const bool on_failure = at > 0 && pipelines[at - 1].back().next == Join::on_failure;
    if (on_failure) {
      if (reading_.path == ExecutionPath::merged) scope.merge(before);
      apply_failed_cd(scope);
      scope.succeeded = succeeded_before;
    }
    const Scope skipped = on_failure ? copy_of(scope) : Scope{};
    inner.decides = context.decides && checked && at >= first_deciding && !scope.may_have_left;
    inner.tested = context.tested || at + 1 < pipelines.size() || !way_out.empty();
    output = run_pipeline(pipelines[at], scope, inner);
    if (on_failure) merge_paths(scope, skipped, ExecutionPath::skipped);
    if (on_failure || pipelines[at][0].negated) scope.succeeded = succeeded_before;
    if (at == 0 && !single) after_first = copy_of(scope);
  }
  if (!way_out.empty()) {
    Scope leaving = copy_of(scope);
    merge_paths(leaving, before, ExecutionPath::skipped);
    leaving.succeeded = succeeded_before;
    inner.decides = false;
    run_pipeline(way_out, leaving, inner);
  } else if (!single && (!is_last || !context.decides || first_deciding > 0)) {
    // On a single path, the statement that tests the status of a last list decides what follows.
    if (!is_last || reading_.path == ExecutionPath::merged)
      merge_paths(scope, after_first, ExecutionPath::skipped);
  }
  if (!checked) {
    apply_failed_cd(scope);
    scope.succeeded = succeeded_before;
  }
  if (outer_failure || !is_last || !way_out.empty())
    scope.directory_on_failure = std::move(outer_failure);
  // In `a || b`, the two are alternatives, and a single execution path takes one of them.
  const bool has_alternative =
      reading_.path != ExecutionPath::merged && pipelines.size() == 2 && first_deciding == 2;
  return single || has_alternative ? output : std::nullopt;
}

Walker::Output Walker::run_pipeline(Statements stages, Scope& scope, const Context& context) {
  Context inner = context;
  const bool decides = context.decides && !stages[0].negated;
  inner.decides = decides;
  if (stages.size() == 1) return run_statement(stages[0], scope, std::move(inner));
  for (const Statement& stage : stages) {
    if (!spend_on(inner)) break;
    Scope apart = copy_of(scope);
    inner.decides = decides && (scope.pipefail || &stage == &stages.back());
    const CommandIndex first = commands_.size();
    inner.input = run_statement(stage, apart, inner);
    inner.is_piped = true;
    inner.input_producer = find_producer(stage, first);
    if (scope.pipefail) scope.succeeded = std::move(apart.succeeded);
  }
  return inner.input;
}

Walker::Output Walker::run_statement(const Statement& statement, Scope& scope, Context context) {
  bool diverted = false;
  for (const RawRedirect& raw : statement.redirects) {
    Redirect redirect{raw.kind, raw.descriptor, expander_for(scope, context).whole(*raw.target)};
    if (redirect.writes() || raw.kind == Redirect::Kind::read) {
      redirect.path = path_of(redirect.target, scope.folder);
    }
    if (raw.descriptor == 0) {
      context.input = raw.kind == Redirect::Kind::text ? Output(redirect.target) : std::nullopt;
      context.input_producer.reset();
    }
    diverted = diverted || raw.descriptor == 1;
    context.redirects.push_back(std::move(redirect));
  }
  const std::size_t noted = commands_.size();
  const Output output = statement.kind == Kind::simple ? run_simple(statement, scope, context)
                                                       : run_compound(statement, scope, context);
  // A redirection opens its file even if nothing runs.
  if (!statement.redirects.empty() &&
      (commands_.size() == noted || commands_.back().redirects.empty())) {
    note({.folder = scope.folder}, context);
  }
  return diverted ? std::nullopt : output;
}

Walker::Output Walker::run_compound(const Statement& statement, Scope& scope, Context context) {
  if (statement.kind == Kind::function) {
    if (statement.words.empty()) return std::nullopt;
    scope.functions[std::string(statement.words[0].source)] = &statement;
    return std::nullopt;
  }
  if (statement.kind != Kind::for_each) {
    for (const RawWord& word : statement.words) expander_for(scope, context).whole(word);
  }
  if (statement.kind == Kind::group) return run_block(statement.body, scope, context);
  if (statement.kind == Kind::subshell) {
    Scope apart = copy_of(scope);
    Output output = run_block(statement.body, apart, context);
    scope.succeeded = std::move(apart.succeeded);
    return output;
  }
  context.decides = false;
  const std::vector<CommandIndex> succeeded_before = scope.succeeded;
  auto outer_failure = std::exchange(scope.directory_on_failure, std::nullopt);
  if (statement.kind == Kind::for_each) {
    run_for_each(statement, scope, context);
  } else if (statement.kind == Kind::loop) {
    run_repeatedly(statement.body, scope, context);
  } else if (statement.kind == Kind::uncertain) {
    run_block(statement.body, scope, context);
  } else {
    run_branches(statement, scope, context);
  }
  apply_failed_cd(scope);
  scope.directory_on_failure = std::move(outer_failure);
  scope.succeeded = succeeded_before;
  return std::nullopt;
}

/// The children of `if` alternate between condition and body, with the `else` body last. `case` has
/// a subject word and only bodies. On a single path, the first body (`taken`) or the last
/// (`skipped`) gives the resulting state.
void Walker::run_branches(const Statement& statement, Scope& scope, const Context& context) {
  const bool is_if = statement.words.empty();
  const Block& children = statement.body;
  std::optional<Scope> result;
  for (std::size_t index = 0; index < children.size(); ++index) {
    if (!is_if && children[index].body.empty()) continue;
    const bool has_condition = is_if && index + 1 < children.size();
    Scope branch = copy_of(scope);
    if (has_condition) {
      Context condition = context;
      condition.tested = true;
      run_block(children[index++].body, branch, condition);
      branch.directory_on_failure.reset();
    }
    run_block(children[index].body, branch, context);
    if (reading_.path == ExecutionPath::merged) {
      scope.merge(branch);
    } else if (reading_.path == ExecutionPath::taken ? !result : !has_condition) {
      if (!leaves_block(children[index])) result = std::move(branch);
    }
  }
  if (result) scope = std::move(*result);
}

/// What one round changes is unknown in the next, so such a body is followed again without it.
void Walker::run_repeatedly(const Block& body, Scope& scope, const Context& context) {
  const std::size_t noted = commands_.size();
  Scope after = copy_of(scope);
  run_block(body, after, context);
  if (reading_.path != ExecutionPath::merged)
    return merge_paths(scope, after, ExecutionPath::taken);
  const Scope before = copy_of(scope);
  scope.merge(after);
  const bool lost = scope.folder != before.folder ||
                    std::ranges::any_of(scope.variables, [&](const auto& variable) {
                      return !variable.second.value && before.value_of(variable.first);
                    });
  if (!lost || !reading_.spend()) return;
  commands_.resize(noted);
  after = copy_of(scope);
  run_block(body, after, context);
}

void Walker::run_for_each(const Statement& loop, Scope& scope, const Context& context) {
  Words words;
  for (const RawWord& word : loop.words) expander_for(scope, context).add_fields(word, words);
  if (words.empty()) return;
  const std::string name = words[0].text;
  const bool is_merged = reading_.path == ExecutionPath::merged;
  if (!is_merged) words = expand_loop_globs(std::move(words), scope.folder);
  if (name == "((") scope.apply(name, words);
  if (name == "((" || words.size() < 2 || words.size() > k_max_unrolled + 2) {
    scope.forget(name);
    return run_repeatedly(loop.body, scope, context);
  }
  // A round may end early, so after the loop only what no round changed is known.
  Scope after = copy_of(scope);
  const std::vector<CommandIndex> succeeded_before = scope.succeeded;
  for (const Word& value : std::span(words).subspan(2)) {
    scope.set(name, value);
    if (value.known && !value.has_glob) {
      run_block(loop.body, scope, context);
    } else {
      run_repeatedly(loop.body, scope, context);
    }
    after.merge(scope);
    apply_failed_cd(scope);
    scope.succeeded = succeeded_before;
  }
  if (is_merged) scope = std::move(after);
}

void Walker::merge_paths(Scope& scope, const Scope& other, ExecutionPath other_path) const {
  if (reading_.path == ExecutionPath::merged) {
    scope.merge(other);
  } else if (reading_.path == other_path) {
    scope = other;
  }
}

std::optional<CommandIndex> Walker::find_producer(const Statement& statement,
                                                  CommandIndex first) const {
  if (statement.kind != Kind::simple || commands_.size() <= first) return std::nullopt;
  return commands_.size() - 1;
}

Expander Walker::expander_for(const Scope& scope, const Context& context) {
  return {scope, reading_, [this, &scope, &context](const Block& body) {
            Scope apart = copy_of(scope);
            const CommandIndex first = commands_.size();
            Output output = run_block(body, apart, {.wrappers = context.wrappers});
            const bool is_one_pipeline =
                std::all_of(body.begin(), body.end() - 1,
                            [](const Statement& stage) { return stage.next == Join::pipe; });
            if (output || !is_one_pipeline) return output;
            return Output({.known = false, .producer = find_producer(body.back(), first)});
          }};
}

Scope Walker::copy_of(const Scope& scope) {
  return reading_.spend(scope.size() / 8) ? scope : Scope{};
}

/// A context is copied into every command below it.
bool Walker::spend_on(const Context& context) {
  if (context.input) reading_.spend(context.input->text.size() / 4096);
  for (const Redirect& redirect : context.redirects)
    reading_.spend(1 + redirect.target.text.size() / 4096);
  for (const Assignment& assignment : context.assignments)
    reading_.spend_bytes(assignment.value.text.size());
  return reading_.spend(1 + context.wrappers.size());
}

}  // namespace belay::shell
