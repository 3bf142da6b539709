// What commands share in printing.
#pragma once

#include "core/project.hpp"
#include "state/config_parser.hpp"
#include "util/clock.hpp"
#include "util/json_writer.hpp"
#include "util/result.hpp"
#include "util/terminal.hpp"

namespace belay {

/// One line on standard error.
void warn(std::string_view message);
/// Tells the author of a text that `secret_count` values in it were redacted, unless that is 0.
void warn_of_redaction(std::size_t secret_count);

template <typename Value>
void print_json(const Value& value) {
  write_out(indented_json(to_json(value)) + "\n");
}

/// Aligned columns under a header, which is the first row.
void print_table(std::vector<Strings> rows);

/// Rows that print as a table or as JSON.
class Listing {
 public:
  explicit Listing(Strings header) : table_{std::move(header)} {}

  /// Adds the row's cells, and returns its JSON object to be filled.
  JsonWriter& add(Strings cells) {
    table_.push_back(std::move(cells));
    return objects_.emplace_back();
  }
  [[nodiscard]] const std::vector<JsonWriter>& objects() const { return objects_; }
  void print(bool as_json) const { as_json ? print_json(objects_) : print_table(table_); }

 private:
  std::vector<Strings> table_;
  std::vector<JsonWriter> objects_;
};

/// `cells` wide, and filled to that share.
std::string bar(double share, int cells);

/// Appears on a terminal once the work has taken a while, and is gone with the object.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(double share);

 private:
  Stopwatch elapsed_;
  Time shown_at_ = 0;
};

/// Lists the choices on the terminal and asks for a number. Nothing if the user picks none.
std::optional<std::size_t> choose(std::string_view question, const Strings& choices);

/// The project of the current folder.
Project project_here();

/// Warns of the config's notices. A config with errors is an error.
Result<Config> checked_config(const ConfigLayers& layers);
Result<Config> checked_config(const Project& project);

}  // namespace belay
