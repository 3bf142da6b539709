#include "cli/output.hpp"

#include "state/config_loader.hpp"
#include "state/project_identity.hpp"
#include "state/redact.hpp"
#include "util/paths.hpp"

namespace belay {

void warn(std::string_view message) {
  write_err(fmt::format("belay: {}\n", message));
}

void warn_of_redaction(std::size_t secret_count) {
  if (secret_count > 0) warn(format_redaction_notice(secret_count));
}

void print_table(std::vector<Strings> rows) {
  for (Strings& row : rows) std::ranges::transform(row, row.begin(), made_visible);
  std::vector<std::size_t> widths(rows.front().size());
  for (const Strings& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], count_characters(row[i]));
  }
  std::string table;
  for (const Strings& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line.append(row[i]).append(widths[i] - count_characters(row[i]) + 2, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    table.append(table.empty() ? styled(Style::bold, line) : line).append("\n");
  }
  write_out(table);
}

std::string bar(double share, int cells) {
  std::string drawn;
  for (int cell = 0; cell < cells; ++cell) drawn += share * cells >= cell + 0.5 ? "█" : " ";
  return drawn;
}

ProgressBar::~ProgressBar() {
  if (shown_at_ > 0) redraw_status_line("");
}

void ProgressBar::show(double share) {
  const Time time = elapsed_.milliseconds();
  if (time < 300 || time - shown_at_ < 100 || !errors_reach_terminal()) return;
  shown_at_ = time;
  redraw_status_line(fmt::format("[{}] {:.0f}%", bar(share, 30), share * 100));
}

std::optional<std::size_t> choose(std::string_view question, const Strings& choices) {
  for (std::size_t i = 0; i < choices.size(); ++i) {
    write_err(fmt::format("  {}) {}\n", i + 1, choices[i]));
  }
  while (const auto answer = ask(fmt::format("{} [1-{}] ", question, choices.size()))) {
    if (answer->empty()) break;
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (*answer == std::to_string(i + 1) || *answer == split(choices[i]).front()) return i;
    }
  }
  return std::nullopt;
}

Project project_here() {
  return open_project(current_folder());
}

Result<Config> checked_config(const ConfigLayers& layers) {
  for (const std::string& notice : layers.notices) warn(notice);
  if (!layers.errors.empty()) return fail("{}", join(layers.errors, "\nbelay: "));
  return layers.config;
}

Result<Config> checked_config(const Project& project) {
  return checked_config(load_config(project));
}

}  // namespace belay
