// The walker's handling of one simple command, and of whatever that runs in turn.
#include "shell/lexer.hpp"
#include "shell/options.hpp"
#include "shell/output.hpp"
#include "shell/walker.hpp"
#include "shell/wrappers.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::shell {
namespace {

constexpr std::size_t k_max_prerequisites = 16;

void export_all(const std::vector<Assignment>& assignments, Scope& scope) {
  for (const auto& [name, value] : assignments) {
    scope.set(name, value);
    scope.variables[name].exported = true;
  }
}

}  // namespace

Walker::Output Walker::run_simple(const Statement& statement, Scope& scope, Context context) {
  const auto is_assignment = [](const RawWord& word) { return assignment_sign(word.source) > 0; };
  const auto name = std::ranges::find_if_not(statement.words, is_assignment);
  const bool only_assigns = name == statement.words.end();
  Expander expander = expander_for(scope, context);
  for (const RawWord& raw : std::span(statement.words.begin(), name)) {
    const Word word = expander.whole(raw);
    const std::string variable(leading_name(raw.source));
    const std::size_t sign = assignment_sign(word.text);
    const Word value = sign == variable.size() ? word.from(sign + 1) : unknown_word(raw.source);
    if (only_assigns) {
      scope.set(variable, value);
      if (reading_.path != ExecutionPath::merged && raw.source.starts_with(variable + "=(") &&
          raw.source.ends_with(')'))
        scope.variables[variable].elements =
            expand_array(raw.source.substr(variable.size() + 1), expander);
    } else {
      context.assignments.push_back({variable, value});
    }
  }
  const auto assign_defaults = [&] {
    for (const auto& [variable, value] : std::exchange(expander.assigned_defaults, {}))
      scope.set(variable, value);
  };
  assign_defaults();
  if (only_assigns) return std::nullopt;
  const bool declares = is_listed(name->source, "export declare typeset local readonly");
  expander.checks_variables = is_listed(name->source, "test [ [[");
  Words words;
  for (const RawWord& raw : std::span(name, statement.words.end())) {
    if (declares && is_assignment(raw)) {
      words.push_back(expander.whole(raw));
    } else {
      expander.add_fields(raw, words);
    }
    assign_defaults();
  }
  if (words.empty()) return std::nullopt;
  if (const auto function = scope.functions.find(words[0].text);
      function != scope.functions.end() && !is_in(function->second, called_)) {
    return run_function(*function->second, {words.begin() + 1, words.end()}, scope, context);
  }
  return run_words(std::move(words), scope, std::move(context));
}

std::shared_ptr<const Words> Walker::expand_array(std::string_view literal, Expander& expander) {
  const std::string line = ": " + replace_all(literal.substr(1, literal.size() - 2), "\n", " ");
  if (contains(line, "#")) return nullptr;
  const Block& block = blocks_.emplace_front(Lexer(reading_.keep(line), reading_).read_script());
  if (block.size() != 1 || block[0].kind != Statement::Kind::simple) return nullptr;
  Words elements;
  for (const RawWord& word : std::span(block[0].words).subspan(1))
    expander.add_fields(word, elements);
  return std::make_shared<const Words>(std::move(elements));
}

Walker::Output Walker::run_words(Words words, Scope& scope, Context context) {
  const Nested nested(reading_);
  for (const Word& word : words) reading_.spend_bytes(word.text.size());
  if (!spend_on(context)) return std::nullopt;
  Command command{.path = words[0].text,
                  .folder = scope.folder,
                  .is_piped = context.is_piped,
                  .input_producer = context.input_producer,
                  .prerequisites = scope.succeeded};
  const std::string_view name = name_of(command.path);
  // In `$VENV/bin/pytest` the name is known, although the word is not.
  const bool named =
      words[0].known || (name != command.path && name.find_first_of("$`{})") == std::string::npos);
  if (named && (!words[0].has_glob || name.find_first_of("*?[") == std::string::npos)) {
    command.program = name;
  } else {
    reading_.unknown.push_back(joined(words).text);
  }
  words.erase(words.begin());
  command.arguments = std::move(words);

  if (command.program == "eval") {
    context.wrappers.emplace_back("eval");
    return run_script_word(joined(command.arguments), scope, context);
  }
  if (is_listed(command.program, "sh bash zsh dash ksh ash") && run_shell(command, scope, context))
    return std::nullopt;
  if (is_listed(command.program, "source .") && !command.arguments.empty() &&
      (command.arguments[0].text == "/dev/stdin" || command.arguments[0].text.starts_with("<("))) {
    if (context.input) {
      const Word script = *std::exchange(context.input, std::nullopt);
      return run_script_word(script, scope, context);
    }
    reading_.unknown.push_back(to_line(command));
  }
  if (command.program == "git") {
    take_git_options(command);
    if (run_git_alias(command, scope, context)) return std::nullopt;
  }

  std::vector<Wrapped> within = commands_within(command, context.input, commands_.size());
  Output output;
  if (within.empty() || is_listed(command.program, "find fd fdfind")) {
    output = output_of(command, context.input, scope);
    apply_builtin(command, scope);
    if (scope.succeeded.size() == k_max_prerequisites)
      scope.succeeded.erase(scope.succeeded.begin());
    scope.succeeded.push_back(commands_.size());
    note(command, context);
  }
  if (command.program == "trap" && command.arguments.size() > 1 &&
      !command.arguments[0].text.starts_with('-')) {
    within.push_back({.words = {command.arguments[0]}, .passes_status = false, .is_script = true});
  }
  for (Wrapped& wrapped : within) {
    if (!spend_on(context)) break;
    Context inner = context;
    inner.decides = context.decides && wrapped.passes_status;
    inner.wrappers.push_back(command.program);
    inner.assignments.insert(inner.assignments.end(), wrapped.assignments.begin(),
                             wrapped.assignments.end());
    if (is_listed(command.program, "xargs find parallel")) {
      inner.input.reset();
      inner.input_producer.reset();
    }
    Scope apart = copy_of(scope);
    apart.folder = wrapped.folder;
    Scope& used = is_listed(command.program, "command builtin time") ? scope : apart;
    output = wrapped.is_script ? run_script_word(joined(wrapped.words), used, inner)
                               : run_words(std::move(wrapped.words), used, std::move(inner));
    if (!wrapped.passes_status) output.reset();
    if (wrapped.passes_status) scope.succeeded = used.succeeded;
    if (command.program == "exec") scope.may_have_left = true;
  }
  return output;
}

Walker::Output Walker::run_function(const Statement& function, Words arguments, Scope& scope,
                                    const Context& context) {
  Scope inside = copy_of(scope);
  inside.parameters = std::make_shared<const Words>(std::move(arguments));
  export_all(context.assignments, inside);
  called_.push_back(&function);
  Output output = run_block(function.body, inside, context);
  called_.pop_back();
  inside.parameters = scope.parameters;
  scope.succeeded = inside.succeeded;
  merge_paths(scope, inside, reading_.path);
  return output;
}

Walker::Output Walker::run_script_word(const Word& script, Scope& scope, const Context& context) {
  if (script.known) return run_text(script.text, scope, context);
  reading_.unknown.push_back(script.text);
  Context unsure = context;
  unsure.decides = false;
  run_text(script.text, scope, unsure);
  return std::nullopt;
}

/// False if the shell's script is not in sight.
bool Walker::run_shell(const Command& command, const Scope& scope, Context context) {
  Scope child = copy_of(scope).child();
  const std::span<const Word> arguments = command.arguments;
  const std::size_t flag_count = child.apply_flags(command.arguments);
  const Options flags(arguments.first(flag_count));
  auto operands = arguments.subspan(flag_count);
  if (flags.has("-n --version --help")) return false;
  Output script;
  if (flags.has("-c") && !operands.empty()) {
    script = operands[0];
    operands = operands.subspan(std::min<std::size_t>(2, operands.size()));
  } else if (operands.empty() || flags.has("-s") || operands[0].text == "/dev/stdin") {
    script = std::exchange(context.input, std::nullopt);
    if (!script) reading_.unknown.push_back(to_line(command));
  } else if (operands[0].text.starts_with("<(")) {
    reading_.unknown.push_back(to_line(command));
  }
  if (!script) return false;
  child.parameters = std::make_shared<const Words>(operands.begin(), operands.end());
  export_all(context.assignments, child);
  context.wrappers.push_back(command.program);
  context.tested = false;
  std::erase_if(context.redirects,
                [](const Redirect& redirect) { return redirect.kind == Redirect::Kind::text; });
  run_script_word(*script, child, context);
  return true;
}

/// False if the subcommand is no alias that the line itself defines.
bool Walker::run_git_alias(Command& command, const Scope& scope, Context context) {
  if (command.arguments.empty() || command.global_options.empty()) return false;
  const std::string key = "alias." + lower_ascii(command.arguments[0].text) + "=";
  const auto setting =
      std::find_if(command.global_options.rbegin(), command.global_options.rend(),
                   [&](const Word& word) { return lower_ascii(word.text).starts_with(key); });
  if (setting == command.global_options.rend()) return false;
  // git ignores an alias that hides one of its own commands, so both readings are noted.
  context.decides = false;
  note(command, context);
  const Word alias = setting->from(key.size());
  setting->text = "alias.=";
  Word script{alias.text.starts_with('!') ? "" : "git "};
  if (!script.text.empty()) {
    const Options options(command.global_options, {.with_value = "-c"});
    for (const Word& word : options.values("-c"))
      script.append({"-c " + shell_quote(word.text) + " "});
  }
  script.append(alias.from(alias.text.starts_with('!') ? 1 : 0));
  script.append({" \"$@\""});
  Scope child = copy_of(scope).child();
  child.folder = command.folder;
  child.parameters =
      std::make_shared<const Words>(command.arguments.begin() + 1, command.arguments.end());
  context.wrappers.emplace_back("git");
  run_script_word(script, child, context);
  return true;
}

void Walker::apply_builtin(const Command& command, Scope& scope) {
  scope.apply(command.program, command.arguments);
  if (command.program == "read") {
    const Options options(command.arguments, {.with_value = "-a -d -n -N -p -t -u"});
    if (options.operands().size() == 1 && !options.has("-u")) {
      scope.set(options.operands()[0].text, {.text = "$" + options.operands()[0].text,
                                             .known = false,
                                             .producer = command.input_producer});
    }
  }
  if (reading_.path != ExecutionPath::skipped || !is_listed(command.program, "cd pushd")) return;
  // `cd ""` succeeds without changing the directory, and any output can be empty.
  const bool may_be_empty = std::ranges::any_of(command.arguments, [](const Word& word) {
    return word.text.empty() ||
           (!word.known && !word.is_checked && word.known_bytes + word.known_suffix_bytes == 0);
  });
  if (may_be_empty) {
    scope.folder = command.folder;
  } else if (!scope.directory_on_failure && !is_directory_certain(scope.folder, scope)) {
    scope.directory_on_failure = command.folder;
  }
}

/// Whether `path` is a directory at this point of the line: the latest command that creates or
/// removes it decides, and otherwise the file system.
bool Walker::is_directory_certain(const std::string& path, const Scope& scope) const {
  if (path.empty()) return false;
  constexpr std::size_t k_max_commands_read = 64;
  const CommandIndex first = commands_.size() - std::min(commands_.size(), k_max_commands_read);
  for (CommandIndex index = commands_.size(); index-- > first;) {
    const Command& command = commands_[index];
    if (command.program == "mktemp" && output_of(command, {}, scope) == Word{path}) return true;
    if (!is_listed(command.program, "mkdir rm rmdir mv")) continue;
    for (const Word& word : command.arguments) {
      const std::string operand = path_of(word, command.folder);
      if (command.program != "mkdir") {
        if (is_within(path, operand)) return false;
      } else if (is_within(operand, path)) {
        // A conditional `mkdir` may not have run, and one without `-p` needs its parent.
        const bool has_run = std::ranges::all_of(command.prerequisites, [&](CommandIndex earlier) {
          return is_in(earlier, scope.succeeded) ||
                 is_listed(commands_[earlier].program, "rm mkdir");
        });
        if (has_run &&
            (Options(command.arguments).has("-p --parents") || is_folder(parent_of(operand))))
          return true;
      }
    }
  }
  return is_folder(path);
}

void Walker::note(Command command, const Context& context) {
  command.redirects = context.redirects;
  command.decides_status = context.decides;
  command.wrappers = context.wrappers;
  command.assignments = context.assignments;
  commands_.push_back(std::move(command));
}

}  // namespace belay::shell
