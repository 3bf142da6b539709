#include "engine/prompt_origin.hpp"

#include "guards/directive.hpp"
#include "hosts/host.hpp"
#include "state/locations.hpp"
#include "util/files.hpp"

namespace belay {
namespace {

/// The file holds the id of the session that wrote `prompt`.
std::string get_marker_path(std::string_view prompt) {
  return state_folder() + "/model-prompts/" + fingerprint(trim(prompt));
}

bool is_directive(std::string prompt, const Config& config) {
  const Event event{.kind = EventKind::prompt, .prompt = std::move(prompt)};
  return !read_directive(event, config, {}).is(DirectiveKind::none);
}

bool can_submit_prompt(const shell::Command& command) {
  return is_listed(command.program, "tmux screen zellij") ||
         std::ranges::any_of(all_hosts(),
                             [&](const Host& host) { return host.name == command.program; });
}

Strings find_submitted_directives(const shell::Script& script, const Config& config) {
  Strings texts;
  if (std::ranges::none_of(script.commands, can_submit_prompt)) return texts;
  for (const shell::Command& command : script.commands) {
    for (const shell::Word& word : command.arguments) texts.push_back(word.text);
    for (const shell::Redirect& redirect : command.redirects) texts.push_back(redirect.target.text);
    // What `echo` prints for its unquoted arguments.
    std::string line;
    for (const shell::Word& word : command.arguments) append_part(line, word.text, " ");
    texts.push_back(std::move(line));
  }
  std::erase_if(texts, [&](const std::string& text) { return !is_directive(text, config); });
  return texts;
}

}  // namespace

void record_model_prompts(const Event& event, const shell::Script& script, const Config& config,
                          CallLog& log) {
  Strings prompts =
      event.kind == EventKind::before_tool ? find_submitted_directives(script, config) : Strings();
  prompts.insert(prompts.end(), event.scheduled_prompts.begin(), event.scheduled_prompts.end());
  for (const std::string& prompt : prompts) {
    if (const auto saved = write_atomically(get_marker_path(prompt), event.session); !saved)
      log.error(saved.error().message);
  }
}

void classify_prompt_origin(Event& event, const Config& config, CallLog& log) {
  if (!event.is_user_prompt()) return;
  const auto author = read_file(get_marker_path(event.prompt));
  if (!author || !*author) return;
  // A schedule can outlive its session. There, an ordinary text such as "continue" is the user's.
  if (event.prompt_kind == PromptKind::park_command || is_directive(event.prompt, config)) {
    log.notice(
        "the model wrote the text of this prompt, so it is no directive. If you typed it, send it "
        "again in other words");
  } else if (**author != event.session) {
    return;
  }
  event.prompt_kind = PromptKind::host_made;
}

}  // namespace belay
