#include "shell/wrappers.hpp"

#include <array>

#include "shell/expansion.hpp"
#include "shell/options.hpp"

namespace belay::shell {
namespace {

constexpr std::size_t k_max_items = 64;

struct Wrapper {
  std::string_view programs;
  std::string_view with_value;
  /// With one of these it runs nothing.
  std::string_view idle_flags;
  std::string_view folder_flags;
  std::size_t own_operands = 0;
  bool passes_status = true;
};

constexpr auto k_wrappers = std::to_array<Wrapper>({
    {"sudo",
     "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --chroot "
     "--close-from --role --type --other-user --command-timeout",
     "-l -v -e -K --list --validate --edit", "-D --chdir"},
    {"doas", "-u -C", "-C -L"},
    {"env", "-u -C -S -P -a --unset --chdir --split-string --argv0", "", "-C --chdir"},
    {"timeout gtimeout", "-s -k --signal --kill-after", "", "", 1},
    {"nice", "-n --adjustment"},
    {"ionice", "-c -n --class --classdata", "-p -P -u"},
    {"nohup builtin busybox noglob shx", ""},
    {"time", "-f -o --format --output"},
    {"command", "", "-v -V"},
    {"exec", "-a"},
    {"stdbuf", "-i -o -e --input --output --error"},
    {.programs = "setsid", .passes_status = false},
    {.programs = "watch", .with_value = "-n -q --interval --equexit", .passes_status = false},
});

Wrapped unwrap(const Wrapper& wrapper, const Command& command) {
  const Options options(command.arguments,
                        {.with_value = wrapper.with_value, .ends_at_operand = true});
  if (options.has(wrapper.idle_flags) || options.has("--help --version")) return {};
  Wrapped inner{.folder = command.folder, .passes_status = wrapper.passes_status};
  if (const auto folder = options.value(wrapper.folder_flags))
    inner.folder = path_of(*folder, command.folder);
  if (command.program == "sudo" && options.has("-b --background")) inner.passes_status = false;
  inner.is_script = command.program == "watch" && !options.has("-x --exec");
  if (const auto line = options.value("-S --split-string")) {
    inner.words.push_back(*line);
    inner.is_script = true;
  }
  std::size_t to_skip = wrapper.own_operands;
  for (const Word& word : options.operands()) {
    const std::size_t sign = inner.words.empty() ? assignment_sign(word.text) : 0;
    if (to_skip > 0) {
      --to_skip;
    } else if (sign > 0) {
      inner.assignments.push_back({word.text.substr(0, sign), word.from(sign + 1)});
    } else if (!inner.words.empty() || word.text != "-") {
      inner.words.push_back(word);
    }
  }
  return inner;
}

Words with_item(Words words, std::string_view mark, const Word& item) {
  for (Word& word : words) {
    const std::size_t at = mark.empty() ? std::string::npos : word.text.find(mark);
    if (at == std::string::npos) continue;
    const bool fits = word.text.size() * item.text.size() < 1 << 20;
    if (!item.known || !fits) {
      if (at <= word.known_prefix().size()) word.known_bytes = at + (fits ? item.known_bytes : 0);
      const bool has_one_mark = word.known && fits && at == word.text.rfind(mark);
      word.producer = has_one_mark ? item.producer : std::nullopt;
      word.known_suffix_bytes =
          word.known ? word.text.size() - word.text.rfind(mark) - mark.size() : 0;
      word.known = false;
    } else if (!word.known) {
      word.known_bytes = std::min(word.known_bytes, at);
    }
    if (fits) word.text = replace_all(word.text, mark, item.text);
  }
  return words;
}

std::vector<Wrapped> xargs_commands(const Command& command, const std::optional<Word>& input) {
  const Options options(
      command.arguments,
      {.with_value =
           "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars",
       .with_attached_value = "-i -e -l --replace",
       .ends_at_operand = true});
  if (options.operands().empty()) return {};
  const bool replaces = options.has("-I -J -i --replace");
  const std::string mark = options.value("-I -J -i --replace").value_or(Word{"{}"}).text;
  Words items;
  if (input && input->known && !options.has("-a -d -0 --arg-file --delimiter --null") &&
      input->text.find_first_of("'\"\\") == std::string::npos) {
    for (const auto item : split(input->text, replaces ? "\n" : " \t\n")) {
      items.push_back({.text = std::string(item), .has_glob = input->has_glob});
    }
  }
  if (items.empty() || items.size() > k_max_items)
    items = {{.text = "{}",
              .known = false,
              .producer = options.has("-a --arg-file") ? std::nullopt : command.input_producer}};
  Wrapped inner{.words = options.operands(), .folder = command.folder, .passes_status = false};
  if (!replaces) {
    inner.words.insert(inner.words.end(), items.begin(), items.end());
    return {inner};
  }
  std::vector<Wrapped> all(items.size(), inner);
  for (std::size_t at = 0; at < items.size(); ++at)
    all[at].words = with_item(inner.words, mark, items[at]);
  return all;
}

std::vector<Wrapped> find_commands(const Command& command, CommandIndex index) {
  const Words& words = command.arguments;
  // What is found lies below the starting point, if there is just one.
  Word found;
  if (words.size() > 1 && !words[0].text.starts_with('-') &&
      (words[1].text.starts_with('-') || is_listed(words[1].text, "( !"))) {
    found.append(words[0]);
    found.append({"/"});
  }
  found.append({.text = "{}", .known = false, .producer = index});
  std::vector<Wrapped> all;
  for (auto at = words.begin(); at != words.end(); ++at) {
    if (!is_listed(at->text, "-exec -execdir -ok -okdir")) continue;
    const bool moves = at->text.ends_with("dir");
    const auto first = at + 1;
    while (at + 1 != words.end() && at[1].text != ";" && (at[1].text != "+" || at->text != "{}"))
      ++at;
    if (at < first) continue;
    all.push_back({.words = with_item({first, at + 1}, "{}", found),
                   .folder = moves ? "" : command.folder,
                   .passes_status = false});
  }
  return all;
}

/// `fd -x COMMAND` and `parallel COMMAND` append each name unless the command holds `{}`.
std::vector<Wrapped> get_per_name_commands(const Command& command, Words words, const Word& name) {
  if (words.empty()) return {};
  if (std::ranges::none_of(words, [](const Word& word) { return contains(word.text, "{}"); }))
    words.push_back({"{}"});
  return {{.words = with_item(std::move(words), "{}", name),
           .folder = command.folder,
           .passes_status = false}};
}

std::vector<Wrapped> get_fd_commands(const Command& command, CommandIndex index) {
  const Words& words = command.arguments;
  const auto flag = std::ranges::find_if(
      words, [](const Word& word) { return is_listed(word.text, "-x -X --exec --exec-batch"); });
  if (flag == words.end()) return {};
  return get_per_name_commands(command, {flag + 1, std::find(flag, words.end(), Word{";"})},
                               {.text = "{}", .known = false, .producer = index});
}

/// Only for names from a pipe and a command that is not one quoted script.
std::vector<Wrapped> get_parallel_commands(const Command& command) {
  const Options options(command.arguments,
                        {.with_value = "-j -n -N -P --jobs", .ends_at_operand = true});
  const Words& words = options.operands();
  if (!command.is_piped || words.empty() || contains(words[0].text, " ")) return {};
  return get_per_name_commands(command, words,
                               {.text = "{}", .known = false, .producer = command.input_producer});
}

}  // namespace

std::vector<Wrapped> commands_within(const Command& command, const std::optional<Word>& input,
                                     CommandIndex index) {
  if (command.program == "xargs") return xargs_commands(command, input);
  if (command.program == "find") return find_commands(command, index);
  if (is_listed(command.program, "fd fdfind")) return get_fd_commands(command, index);
  if (command.program == "parallel") return get_parallel_commands(command);
  for (const Wrapper& wrapper : k_wrappers) {
    if (!is_listed(command.program, wrapper.programs)) continue;
    if (Wrapped inner = unwrap(wrapper, command); !inner.words.empty()) return {std::move(inner)};
  }
  return {};
}

void take_git_options(Command& command) {
  const Options options(
      command.arguments,
      {.with_value = "-C -c --git-dir --work-tree --namespace --config-env --attr-source",
       .ends_at_operand = true});
  for (const Word& folder : options.values("-C")) {
    if (!folder.text.empty())
      command.folder = folder.has_glob ? "" : path_of(folder, command.folder);
  }
  command.global_options.insert(command.global_options.end(), command.arguments.begin(),
                                command.arguments.end() - std::ssize(options.operands()));
  command.arguments = options.operands();
}

}  // namespace belay::shell
