#include "cli/command.hpp"
#include "cli/output.hpp"
#include "state/journal.hpp"

namespace belay {
namespace {

void print_entry(const JournalEntry& entry) {
  const Style style = entry.decision == "noted"   ? Style::bold
                      : entry.decision == "error" ? Style::red
                                                  : Style::yellow;
  print_line("{}  {}  {}", styled(style, entry.decision),
             entry.guard.empty() ? "belay" : entry.guard,
             styled(Style::dim, made_visible(fmt::format("{} {}, {}", entry.host, entry.event,
                                                         describe_age(entry.time)))));
  print_line("  {}", made_visible(entry.reason));
  if (!entry.way_out.empty()) print_line("  Way around: {}", made_visible(entry.way_out));
}

Result<> why(const Arguments& arguments) {
  const auto limit = arguments.count("--limit", 10);
  if (!limit) return pass_on(limit);
  const std::vector<JournalEntry> entries = latest_journal_entries(project_here().id, *limit);
  if (arguments.json()) {
    std::vector<JsonWriter> rows;
    for (JournalEntry entry : entries) {
      entry.fields([&row = rows.emplace_back()](std::string_view key, const auto& value) {
        row.add(key, value);
      });
    }
    print_json(rows);
  } else if (entries.empty()) {
    print_line("belay has not stepped in here. `belay status` shows whether its hooks run.");
  } else {
    std::for_each(entries.rbegin(), entries.rend(), print_entry);
  }
  return {};
}

}  // namespace

Command why_command() {
  return {.name = "why",
          .summary = "Show the latest decisions here, each with its reason and the way around it",
          .example = "belay why --limit 3",
          .options = {{"--limit", "N", "How many to show (10)"}, k_json_option},
          .run = why};
}

}  // namespace belay
