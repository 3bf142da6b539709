#include "report/page.hpp"

#include "report/wording.hpp"

namespace belay {
namespace {

constexpr std::size_t k_charts = 12;

constexpr std::string_view k_head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>belay report</title>
<style>
:root { color-scheme: light dark; --page: #fbfaf8; --ink: #1d2126; --soft: #5d6670; --rule: #dedbd5; --mark: #1f6feb; }
@media (prefers-color-scheme: dark) { :root { --page: #14171b; --ink: #e6e8eb; --soft: #9aa4af; --rule: #30363d; --mark: #58a6ff; } }
body { background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.7rem; line-height: 1.25; margin: .2rem 0; }
h2 { font-size: 1.05rem; margin: 2rem 0 .5rem; }
p, figcaption span, th { color: var(--soft); }
p { margin: .3rem 0; }
section { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--rule); }
th { font-weight: 500; }
th:first-child, td:first-child { text-align: left; padding-left: 0; }
.bands td { border: 0; }
.bands td:nth-child(2) { width: 100%; }
.bands div { background: var(--mark); height: 1.1rem; border-radius: 2px; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr)); gap: 1.2rem; }
figure { margin: 0; font-size: .85rem; overflow-wrap: anywhere; }
svg line { stroke: var(--rule); }
svg text { fill: var(--soft); font-size: 10px; }
svg polygon { fill: var(--mark); opacity: .15; }
svg polyline { fill: none; stroke: var(--mark); stroke-width: 1.5; }
</style>
)";

std::string escaped(std::string_view text) {
  return replace_all(
      replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;"), "\"",
      "&quot;");
}

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
}

std::string table_html(const ReportTable& table) {
  std::string html = element("h2", table.title) + "<section><table>";
  for (const Strings& row : table.rows) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += element(&row == table.rows.data() ? "th" : "td", cell);
    html += "\n";
  }
  return html + "</table></section>\n";
}

std::string bands_html(const Report& report) {
  std::string html = "<h2>Input tokens by context size</h2><table class=\"bands\">";
  for (const ContextBand& band : report.bands) {
    const double share = report.share(band.input);
    html += fmt::format("<tr>{}<td><div style=\"width:{:.1f}%\"></div></td>{}{}\n",
                        element("td", band_name(band)), share * 100, element("td", percent(share)),
                        element("td", short_count(band.input)));
  }
  return html + "</table>";
}

/// Every chart has the same height for the same size, so that they can be compared.
std::string chart_html(const SessionTotal& session, std::int64_t top) {
  constexpr double k_left = 34, k_width = 262, k_base = 104, k_height = 96;
  constexpr std::size_t k_most_points = 260;
  const std::vector<std::int64_t>& sizes = session.contexts;
  const auto y_of = [&](std::int64_t size) {
    return k_base - k_height * static_cast<double>(size) / static_cast<double>(top);
  };
  std::string points;
  const std::size_t count = std::clamp<std::size_t>(sizes.size(), 2, k_most_points);
  for (std::size_t i = 0; i < count; ++i) {
    const auto from = sizes.begin() + static_cast<std::ptrdiff_t>(i * sizes.size() / count);
    const auto to = std::max(
        from + 1, sizes.begin() + static_cast<std::ptrdiff_t>((i + 1) * sizes.size() / count));
    points +=
        fmt::format("{:.1f},{:.1f} ",
                    k_left + k_width * static_cast<double>(i) / static_cast<double>(count - 1),
                    y_of(*std::max_element(from, to)));
  }
  std::string grid;
  for (const std::int64_t size : {std::int64_t{0}, top / 2, top}) {
    grid += fmt::format(
        R"(<line x1="{0}" x2="{1}" y1="{2:.1f}" y2="{2:.1f}"/><text x="30" y="{3:.1f}" text-anchor="end">{4}</text>)",
        k_left, k_left + k_width, y_of(size), y_of(size) + 3, short_count(size));
  }
  return fmt::format(
      R"(<figure><figcaption>{0} {1}</figcaption><svg viewBox="0 0 300 110" role="img" aria-label="Context size at each call">{2})"
      R"(<polygon points="{3},{4} {5}{6},{4}"/><polyline points="{5}"/></svg></figure>)"
      "\n",
      escaped(shorten(folder_name(session.project), 40)),
      element("span", fmt::format("{}, {} calls, peak {}", format_time(session.started),
                                  sizes.size(), short_count(session.peak))),
      grid, k_left, k_base, points, k_left + k_width);
}

std::string charts_html(const Report& report) {
  constexpr std::int64_t k_scale_step = 100'000;
  std::vector<const SessionTotal*> shown;
  std::int64_t top = k_scale_step;
  for (const SessionTotal& session : report.sessions) {
    if (session.contexts.empty() || shown.size() == k_charts) continue;
    shown.push_back(&session);
    top = std::max(top, (session.peak + k_scale_step - 1) / k_scale_step * k_scale_step);
  }
  std::string html =
      "<h2>Context growth in the heaviest sessions, call by call</h2><div class=\"charts\">";
  for (const SessionTotal* session : shown) html += chart_html(*session, top);
  return html + "</div>";
}

}  // namespace

std::string report_page(const Report& report) {
  constexpr std::size_t k_most_rows = 31;
  std::string html = std::string(k_head) + element("p", "belay report: " + period_line(report)) +
                     element("h1", headline(report)) + element("p", totals_line(report)) +
                     bands_html(report) + charts_html(report) + table_html(savings_table(report)) +
                     element("p", savings_assumption());
  for (const ReportTable& table : total_tables(report, k_most_rows)) html += table_html(table);
  html += "<h2>Notes</h2>";
  for (const std::string& caveat : caveats(report)) html += element("p", caveat);
  return html + "\n</html>\n";
}

}  // namespace belay
