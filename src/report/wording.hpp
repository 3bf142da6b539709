// The report's sentences and tables, the same on the terminal and on the page.
#pragma once

#include "report/report.hpp"

namespace belay {

struct ReportTable {
  std::string title;
  /// The first is the header.
  std::vector<Strings> rows;
};

/// "812", "45K", "1.2M"
std::string short_count(std::int64_t count);
std::string percent(double share);
std::string band_name(const ContextBand& band);
/// Of a path from any system.
std::string_view folder_name(std::string_view path);

/// "88% of the input tokens went to turns above 300K."
std::string headline(const Report& report);
std::string period_line(const Report& report);
std::string totals_line(const Report& report);

ReportTable savings_table(const Report& report);
std::string savings_assumption();
/// By day, project, model, subagent and session, each cut to `most_rows`.
std::vector<ReportTable> total_tables(const Report& report, std::size_t most_rows);
/// What the figures leave out.
Strings caveats(const Report& report);

}  // namespace belay
