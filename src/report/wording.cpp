#include "report/wording.hpp"

#include "report/prices.hpp"
#include "util/environment.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

std::string cost_cell(const Total& total) {
  if (total.unpriced == total.calls) return "unpriced";
  return fmt::format("${:.2f}{}", total.cost, total.unpriced > 0 ? " + unpriced" : "");
}

std::string name_cell(const std::string& name) {
  constexpr std::size_t k_widest = 48;
  const std::string line =
      one_line(is_within(name, env("HOME")) ? "~/" + relative_to(name, env("HOME")) : name);
  return line.size() > k_widest ? "…" + std::string(tail_of(line, k_widest - 1)) : line;
}

template <typename Iterator>
ReportTable table_of(const Report& report, std::string title, std::string what, Iterator first,
                     const Iterator& last, std::size_t most_rows) {
  ReportTable table{std::move(title),
                    {{std::move(what), "calls", "input", "share", "output", "cost"}}};
  for (; first != last && table.rows.size() <= most_rows; ++first) {
    const std::int64_t input = first->tokens.all_input();
    table.rows.push_back({name_cell(first->name), std::to_string(first->calls), short_count(input),
                          percent(report.share(input)), short_count(first->tokens.output),
                          cost_cell(*first)});
  }
  if (first != last)
    table.title += fmt::format(" ({} of {})", most_rows, most_rows + (last - first));
  return table;
}

}  // namespace

std::string short_count(std::int64_t count) {
  const auto size = static_cast<double>(std::abs(count));
  if (size < 1000) return std::to_string(count);
  if (size < 999'500) return fmt::format("{:.0f}K", static_cast<double>(count) / 1e3);
  return size < 1e9 ? fmt::format("{:.1f}M", static_cast<double>(count) / 1e6)
                    : fmt::format("{:.2f}B", static_cast<double>(count) / 1e9);
}

std::string percent(double share) {
  return share > 0 && share < 0.005 ? "<1%" : fmt::format("{:.0f}%", share * 100);
}

std::string band_name(const ContextBand& band) {
  if (band.from == 0) return "up to " + short_count(band.to);
  return band.to == 0 ? "above " + short_count(band.from)
                      : short_count(band.from) + " to " + short_count(band.to);
}

std::string headline(const Report& report) {
  std::int64_t above = 0;
  for (auto band = report.bands.rbegin(); band->from > 0; ++band) {
    above += band->input;
    if (band->from <= 300'000 && report.share(above) >= 0.1) {
      return fmt::format("{} of the input tokens went to turns above {}.",
                         percent(report.share(above)), short_count(band->from));
    }
  }
  return fmt::format("{} of the input tokens went to turns of {}.",
                     percent(report.share(report.bands[0].input)), band_name(report.bands[0]));
}

std::string period_line(const Report& report) {
  return fmt::format("{} model calls in {} session{}, {} to {}", report.all.calls,
                     report.sessions.size(), report.sessions.size() == 1 ? "" : "s",
                     format_time(report.first), format_time(report.last));
}

std::string totals_line(const Report& report) {
  const Tokens& tokens = report.all.tokens;
  return fmt::format(
      "Input {} ({} read from the cache, {} written to it, {} uncached), output {}{}, cost {}",
      short_count(tokens.all_input()), short_count(tokens.cache_read),
      short_count(tokens.cache_write()), short_count(tokens.input),
      report.unfinished > 0 ? "at least " : "", short_count(tokens.output), cost_cell(report.all));
}

ReportTable savings_table(const Report& report) {
  ReportTable table{"What handing off would have saved (an estimate)",
                    {{"at", "handoffs", "input saved", "share"}}};
  for (const Saving& saving : report.savings) {
    table.rows.push_back({short_count(saving.threshold), std::to_string(saving.handoffs),
                          short_count(saving.input), percent(report.share(saving.input))});
  }
  return table;
}

std::string savings_assumption() {
  return fmt::format(
      "Assumes that a handoff takes one more call, and that the work then goes on unchanged in a "
      "session that starts {} above the old one's smallest context.",
      short_count(k_handoff_overhead));
}

std::vector<ReportTable> total_tables(const Report& report, std::size_t most_rows) {
  ReportTable sessions = table_of(report, "Heaviest sessions", "session", report.sessions.begin(),
                                  report.sessions.end(), most_rows);
  sessions.rows[0].insert(sessions.rows[0].end(), {"peak", "project"});
  for (std::size_t i = 1; i < sessions.rows.size(); ++i) {
    const SessionTotal& session = report.sessions[i - 1];
    // A version 7 UUID begins with the time, and its first eight digits last a minute.
    const std::size_t shown = session.name.size() > 14 && session.name[14] == '7' ? 13 : 8;
    sessions.rows[i][0] =
        format_time(session.started) + " " + one_line(head_of(session.name, shown));
    sessions.rows[i].insert(
        sessions.rows[i].end(),
        {short_count(session.peak), shorten(one_line(folder_name(session.project)), 24)});
  }
  return {
      table_of(report, "By day", "day", report.days.rbegin(), report.days.rend(), most_rows),
      table_of(report, "By project", "project", report.projects.begin(), report.projects.end(),
               most_rows),
      table_of(report, "By model", "model", report.models.begin(), report.models.end(), most_rows),
      table_of(report, "By subagent", "agent", report.agents.begin(), report.agents.end(),
               most_rows),
      std::move(sessions)};
}

std::string_view folder_name(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

Strings caveats(const Report& report) {
  Strings notes = {
      "This covers the transcripts that are still there; the hosts prune old ones.",
      fmt::format("Cost is at the API list prices of {}, whatever your plan.", k_prices_date)};
  Strings unpriced;
  for (const Total& model : report.models) {
    if (model.unpriced > 0) unpriced.push_back(name_cell(model.name));
  }
  if (!unpriced.empty())
    notes.push_back(shorten("Unpriced: " + join(unpriced, ", "), 300) +
                    ". [prices.\"MODEL\"] in the config adds a price.");
  if (report.unpriced_tier_calls > 0)
    notes.push_back(fmt::format(
        "{} calls ran in a service tier with no list price, and count at the standard price.",
        report.unpriced_tier_calls));
  if (report.unfinished > 0)
    notes.push_back(
        fmt::format("Output is a lower bound: {} calls have no final record.", report.unfinished));
  if (report.skipped_lines > 0)
    notes.push_back(
        fmt::format("{} lines were too long or broken, and were skipped.", report.skipped_lines));
  return notes;
}

}  // namespace belay
