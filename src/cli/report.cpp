#include <memory>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "report/page.hpp"
#include "report/prices.hpp"
#include "report/wording.hpp"
#include "state/project_identity.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"
#include "util/quantity.hpp"

namespace belay {
namespace {

Result<Time> since_of(const Arguments& arguments) {
  if (!arguments.has("--since")) return 0;
  const std::string text = arguments.value("--since");
  if (const auto days =
          text.ends_with('d') ? to_integer(text.substr(0, text.size() - 1)) : std::nullopt;
      days >= 0 && days < 100'000) {
    return now() - *days * k_day;
  }
  if (const Time span = text.ends_with('h') ? parse_duration(text) : 0; span > 0)
    return now() - span;
  if (const auto day = start_of_local_day(text)) return *day;
  return fail("--since takes a date such as 2027-01-31, or a span such as 7d or 12h");
}

JsonWriter json_of(const Total& total) {
  JsonWriter json;
  json.add_if_any("name", total.name)
      .add("input", total.tokens.input)
      .add("output", total.tokens.output)
      .add("cache_read", total.tokens.cache_read)
      .add("cache_write", total.tokens.cache_write())
      .add("calls", total.calls)
      .add_json("cost", total.calls > 0 && total.unpriced == total.calls
                            ? "null"
                            : fmt::format("{:.6f}", total.cost))
      .add("unpriced_calls", total.unpriced);
  return json;
}

template <typename Row, typename Convert>
std::vector<JsonWriter> json_rows(const std::vector<Row>& rows, Convert convert) {
  std::vector<JsonWriter> objects(rows.size());
  std::transform(rows.begin(), rows.end(), objects.begin(), convert);
  return objects;
}

void print_as_json(const Report& report) {
  const auto share = [&](std::int64_t input) { return fmt::format("{:.4f}", report.share(input)); };
  const auto band = [&](const ContextBand& b) {
    return JsonWriter()
        .add("from", b.from)
        .add_json("to", b.to > 0 ? to_json(b.to) : "null")
        .add("input", b.input)
        .add_json("share", share(b.input));
  };
  const auto saving = [&](const Saving& s) {
    return JsonWriter()
        .add("threshold", s.threshold)
        .add("handoffs", s.handoffs)
        .add("input", s.input)
        .add_json("share", share(s.input));
  };
  const auto session = [](const SessionTotal& s) {
    return json_of(s)
        .add("project", s.project)
        .add("started", s.started)
        .add("peak_context", s.peak);
  };
  print_json(JsonWriter()
                 .add("totals", json_of(report.all))
                 .add("first", report.first)
                 .add("last", report.last)
                 .add("output_is_lower_bound", report.unfinished > 0)
                 .add("skipped_lines", report.skipped_lines)
                 .add("unpriced_tier_calls", report.unpriced_tier_calls)
                 .add("prices_date", k_prices_date)
                 .add("by_context", json_rows(report.bands, band))
                 .add("savings", json_rows(report.savings, saving))
                 .add("savings_assumption", savings_assumption())
                 .add("by_day", json_rows(report.days, json_of))
                 .add("by_project", json_rows(report.projects, json_of))
                 .add("by_model", json_rows(report.models, json_of))
                 .add("by_agent", json_rows(report.agents, json_of))
                 .add("sessions", json_rows(report.sessions, session)));
}

void print_titled(const ReportTable& table) {
  print_line("\n{}", styled(Style::bold, table.title));
  print_table(table.rows);
}

void print_as_text(const Report& report) {
  constexpr std::size_t k_most_rows = 7;
  print_line("{}\n{}\n\n{}\n", period_line(report), totals_line(report),
             styled(Style::bold, headline(report)));
  for (const ContextBand& band : report.bands) {
    const double share = report.share(band.input);
    print_line("{:>14}  {} {:>4} {:>7}", band_name(band),
               styled(band.from >= 300'000 ? Style::red : Style::green, bar(share, 40)),
               percent(share), short_count(band.input));
  }
  if (std::ranges::any_of(report.savings, &Saving::handoffs)) {
    print_titled(savings_table(report));
    print_line("{}", styled(Style::dim, savings_assumption()));
  }
  for (const ReportTable& table : total_tables(report, k_most_rows)) print_titled(table);
  print_line("\n{}", styled(Style::dim, made_visible(join(caveats(report), "\n"))));
}

Result<> report(const Arguments& arguments) {
  const auto since = since_of(arguments);
  if (!since) return pass_on(since);
  const auto config = checked_config(look_up_project(current_folder()));
  if (!config) return pass_on(config);
  const std::string page = arguments.value("--html");
  if (!is_listed(extension_of(page), "html htm") && file_info(page).value_or(FileInfo()).size > 0)
    return fail("{} is not a page, and would be overwritten. Write --html report.html", page);
  const auto files = find_transcripts(arguments.words);
  if (!files) return pass_on(files);
  const Calls calls = read_calls(*files, [progress = std::make_shared<ProgressBar>()](
                                             double share) { progress->show(share); });
  for (const std::string& error : calls.unreadable) warn(error);

  const Report made = make_report(calls, *config, *since);
  if (arguments.json()) {
    print_as_json(made);
  } else if (made.all.calls == 0) {
    print_line("No model calls{} in {} transcripts. `belay report PATH` reads others.",
               *since > 0 ? " since then" : "", files->size());
    if (made.skipped_lines > 0) {
      warn(
          fmt::format("{} lines were skipped. A transcript has one JSON object on each line, in "
                      "UTF-8, ended by LF",
                      made.skipped_lines));
    }
  } else if (!arguments.has("--html")) {
    print_as_text(made);
  }
  if (!arguments.has("--html")) return {};
  return write_atomically(page, report_page(made)).map([&] { warn("wrote " + page); });
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "Show where the tokens went, from both hosts' transcripts",
      .example = "belay report --since 30d --html report.html",
      .options = {{"--since", "WHEN", "A date, or a span such as 7d"},
                  {"--html", "FILE", "Write one self-contained page"},
                  k_json_option},
      .operand = {"PATH", "Transcripts or folders of them; all of yours if absent", false, true},
      .run = report};
}

}  // namespace belay
