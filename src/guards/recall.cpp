#include "guards/recall.hpp"

#include "guards/briefing.hpp"
#include "memory/frame.hpp"
#include "memory/upkeep.hpp"
#include "shell/effects.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using memory::Cue;
using memory::Store;

constexpr std::size_t k_cue_bytes = 2000;
constexpr std::size_t k_shown_remembered = 200;
constexpr std::size_t k_procedures_watched = 6;

struct Query {
  std::string text;
  Cue cue = Cue::prompt;
  std::size_t limit = 0;
  std::size_t budget = 0;
};

std::string words_of(const shell::Command& command) {
  std::string words = command.program;
  for (const shell::Word& word : command.arguments)
    append_part(words, head_of(word.text, 200), " ");
  return words;
}

Query query_for(const Situation& now) {
  const Event& event = now.event;
  if (event.kind == EventKind::prompt) {
    const bool is_aside = event.prompt_kind != PromptKind::typed ||
                          now.directive.is(DirectiveKind::park) ||
                          now.directive.is(DirectiveKind::handoff);
    return {is_aside ? "" : std::string(head_of(now.directive.text, k_cue_bytes)), Cue::prompt, 3,
            4500};
  }
  Query query{"", event.tool.kind == ToolKind::edit ? Cue::path : Cue::command, 2, 3000};
  for (const std::string& path : event.tool.kind == ToolKind::edit ? event.tool.paths : Strings()) {
    append_part(query.text, relative_to(path, now.project.root), " ");
  }
  for (const shell::Command& command : now.script.commands) {
    // Looking around needs no procedure.
    if (query.text.size() < k_cue_bytes &&
        shell::effects_of(command).impact != shell::Impact::none) {
      append_part(query.text, words_of(command));
    }
  }
  query.text = std::string(head_of(query.text, k_cue_bytes));
  return query;
}

/// The commands of a procedure's steps, each up to its first placeholder.
Strings commands_in(std::string_view steps) {
  Strings commands;
  const Views pieces = split(steps, "`");
  for (std::size_t i = steps.starts_with('`') ? 0 : 1; i < pieces.size() && commands.size() < 8;
       i += 2) {
    for (const std::string_view line : split_lines(pieces[i])) {
      const std::string_view known = line.substr(0, std::min(line.find("{{"), line.find('<')));
      for (const shell::Command& command : shell::parse(head_of(known, 300), "").commands) {
        const bool is_command = !command.arguments.empty() || command.path.starts_with("./");
        if (is_command && shell::effects_of(command).impact != shell::Impact::none)
          remember(commands, words_of(command), 8);
      }
    }
  }
  return commands;
}

void watch(const memory::Record& record, const Event& event, RecallState& state) {
  const std::string part = memory::skill_part(record.body, "steps");
  const std::string& steps = part.empty() ? record.body : part;
  WatchedProcedure watched{
      .slug = record.slug, .cue_call = event.tool.id, .commands = commands_in(steps)};
  watched.needed = watched.commands.size() > 3 ? (std::ssize(watched.commands) + 1) / 2
                                               : std::ssize(watched.commands);
  if (watched.commands.empty()) watched.prose = " " + one_line(head_of(steps, 400)) + " ";
  remember(state.watched, watched, k_procedures_watched,
           [](auto& a, auto& b) { return a.slug == b.slug; });
}

Result<Verdict> recall(const Query& query, const Situation& now, Store& store, RecallState& state) {
  const auto hits = store.recall(query.text, query.cue, query.limit);
  if (!hits) return pass_on(hits);
  Verdict verdict;
  Strings slugs;
  for (const memory::Hit& hit : *hits) {
    const memory::Record& record = hit.record;
    std::string key = fingerprint(fmt::format("{} {} {}", now.event.agent,
                                              now.facts.context.compactions, record.slug))
                          .substr(8);
    // A fix waits for its error, and is judged by whether that goes away.
    if (is_in(key, state.shown) || (is_fix(record) && query.cue != Cue::prompt)) continue;
    remember(state.shown, std::move(key), k_shown_remembered);
    const std::size_t room = query.budget - std::min(query.budget, verdict.to_model.size());
    append_part(verdict.to_model, memory::present(record, room));
    append_part(verdict.why,
                fmt::format("{} (by {})", record.slug,
                            hit.words.empty() ? "meaning" : join(hit.words, ", ")),
                "; ");
    slugs.push_back(record.slug);
    if (!is_in(record.slug, state.judged) && !is_fix(record)) watch(record, now.event, state);
  }
  if (slugs.empty()) return verdict;
  verdict.to_model.insert(0, "belay recalls:\n");
  verdict.why.insert(0, "showed ");
  verdict.way_out = "`belay memory forget SLUG`, or `belay pause recall`";
  verdict.effects = {Reinforce{slugs, Reinforce::Kind::use}};
  return verdict;
}

/// Whether the command is one of the procedure's. If it has passed, it is crossed off.
bool follows(WatchedProcedure& watched, const std::string& words, bool passed) {
  if (!watched.prose.empty()) {
    const std::size_t at = watched.prose.find(" " + words);
    return contains(words, " ") && at != std::string::npos &&
           !is_alnum(watched.prose[at + words.size() + 1]);
  }
  const auto is_it = [&](const std::string& step) { return (words + " ").starts_with(step + " "); };
  if (std::none_of(watched.commands.begin(), watched.commands.end(), is_it)) return false;
  if (passed) watched.needed -= static_cast<std::int64_t>(std::erase_if(watched.commands, is_it));
  return true;
}

/// A procedure gains or loses once in a session, by how its own commands end.
Verdict weigh_procedures(const Situation& now, RecallState& state) {
  const ToolCall& tool = now.event.tool;
  const bool passed = tool.outcome == Outcome::passed;
  Verdict verdict;
  for (WatchedProcedure& watched : state.watched) {
    // That call was made before the procedure was shown.
    if ((!passed && tool.outcome != Outcome::failed) ||
        (!tool.id.empty() && tool.id == watched.cue_call))
      continue;
    bool was_followed = false;
    for (const shell::Command& command : now.script.commands) {
      if (command.decides_status && shell::effects_of(command).impact != shell::Impact::none) {
        was_followed = follows(watched, words_of(command), passed) || was_followed;
      }
    }
    if (was_followed && passed && watched.needed <= 0) {
      verdict.effects.emplace_back(Reinforce{{watched.slug}, Reinforce::Kind::success});
      remember(state.judged, watched.slug, k_shown_remembered);
    } else if (was_followed && !passed && !std::exchange(watched.has_failed, true)) {
      verdict.effects.emplace_back(Reinforce{{watched.slug}, Reinforce::Kind::failure});
    }
  }
  std::erase_if(state.watched,
                [&](const WatchedProcedure& watched) { return is_in(watched.slug, state.judged); });
  return verdict;
}

}  // namespace

bool recall_watches(const Event& event) {
  const bool is_shell = event.tool.kind == ToolKind::shell;
  return event.kind == EventKind::prompt || event.kind == EventKind::session_start ||
         event.kind == EventKind::subagent_start ||
         (event.kind == EventKind::before_tool &&
          (is_shell || event.tool.kind == ToolKind::edit)) ||
         (event.kind == EventKind::after_tool && is_shell);
}

Verdict judge_recall(const Situation& now, RecallState& state) {
  const Event& event = now.event;
  if (event.kind == EventKind::after_tool) return weigh_procedures(now, state);
  const bool starts =
      event.kind == EventKind::session_start || event.kind == EventKind::subagent_start;
  if (event.kind == EventKind::session_start && now.config.repository_allowed &&
      memory::shared_records_changed(now.project)) {
    const Request request{
        .process = {{"pick up shared records"}},
        .task = [&project = now.project] { return memory::pick_up_in_hook(project); }};
    if (now.result_of(request) == nullptr) return {.request = request};
  }
  if (!now.memory.has_records && !(starts && now.memory.has_recaps))
    return {.skipped = "the memory has nothing for this project"};
  // A resumed session still has what it was told.
  if (event.start == StartKind::resumed) return {};
  const Query query = starts ? Query() : query_for(now);
  if (!starts && query.text.empty()) return {};

  const Request reindex{.process = {{"reindex"}}, .task = [&project = now.project] {
                          return memory::reindex_detached(project);
                        }};
  if (now.result_of(reindex) != nullptr) return {.skipped = "the index is being rebuilt"};
  if (starts || query.cue == Cue::prompt) {
    const Request embed{.process = {{"embed records"}}, .task = [&project = now.project] {
                          return memory::embed_detached(project);
                        }};
    if (now.result_of(embed) == nullptr && memory::needs_embedding(now.project))
      return {.request = embed};
  }
  auto store = Store::open(now.project, Store::Caller::hook);
  if (store && !starts && store->needs_reindex().value_or(false)) return {.request = reindex};
  auto verdict = !store   ? pass_on(store)
                 : starts ? brief_from_memory(now, *store)
                          : recall(query, now, *store, state);
  return verdict ? *verdict : Verdict{.fault = verdict.error().message};
}

}  // namespace belay
