#include "insight/replay.hpp"

#include <map>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "state/project_identity.hpp"
#include "topics/profiles.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

Result<Config> config_to_try(const Arguments& arguments) {
  if (!arguments.has("--config")) return checked_config(look_up_project(current_folder()));
  const std::string path = arguments.value("--config");
  const auto text = read_file(path);
  if (!text) return pass_on(text);
  if (!*text) return fail("there is no config file {}", path);
  ConfigLayers layers;
  layers.add({.path = path, .text = **text});
  layers.finish();
  return checked_config(layers);
}

Result<> replay_all(const Arguments& arguments) {
  const auto config = config_to_try(arguments);
  if (!config) return pass_on(config);
  if (!config->enabled) return fail("this config has `enabled = false`, so no guard would act");
  const std::string profile = arguments.value("--profile");
  if (const auto known = require_profile(config->profiles, profile); !profile.empty() && !known)
    return pass_on(known);
  const auto files = find_transcripts(arguments.words);
  if (!files) return pass_on(files);

  std::vector<JsonWriter> rows;
  std::map<std::string, std::int64_t> totals;
  Replayed all;
  for (const TranscriptFile& file : *files) {
    const auto replayed = replay(file, *config, profile);
    if (!replayed) {
      warn(replayed.error().message);
      continue;
    }
    all.events += replayed->events;
    all.skipped_lines += replayed->skipped_lines;
    std::string lines;
    for (const Intervention& found : replayed->interventions) {
      ++totals[found.guard];
      const std::string_view action = decision_name(found.action);
      rows.emplace_back()
          .add("file", file.path)
          .add("line", found.line)
          .add("time", found.time)
          .add("event", found.event)
          .add("guard", found.guard)
          .add("decision", action)
          .add("reason", found.why)
          .add("conditional", found.is_conditional);
      lines += fmt::format("  {:>6}  {:<8}  {:<7}  {}{}\n", found.line, found.guard, action,
                           made_visible(found.why),
                           found.is_conditional ? " (if there was work to lose)" : "");
    }
    if (!arguments.json() && !lines.empty()) {
      print_line("{}\n{}",
                 styled(Style::bold, made_visible(relative_to(file.path, current_folder()))),
                 lines);
    }
  }

  JsonWriter by_guard;
  std::string summary;
  for (const auto& [guard, count] : totals) {
    by_guard.add(guard, count);
    append_part(summary, fmt::format("{} {}", guard, count), ", ");
  }
  if (arguments.json()) {
    print_json(JsonWriter()
                   .add("transcripts", files->size())
                   .add("events", all.events)
                   .add("skipped_lines", all.skipped_lines)
                   .add("totals", by_guard)
                   .add("interventions", rows));
    return {};
  }
  print_line("{} events in {} transcripts: {}.", all.events, files->size(),
             totals.empty() ? "no guard would have stepped in" : summary);
  if (all.skipped_lines > 0)
    print_line("{} lines were too long or broken, and were skipped.", all.skipped_lines);
  return {};
}

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "Show what the guards would have done in past sessions. Nothing is run or changed",
      .example = "belay replay --config try.toml ~/.claude/projects",
      .options = {{"--config", "FILE", "Use only this config"},
                  {"--profile", "P", "Take every session as started with this profile"},
                  k_json_option},
      .operand = {"PATH", "Transcripts or folders of them; all of yours if absent", false, true},
      .run = replay_all};
}

}  // namespace belay
