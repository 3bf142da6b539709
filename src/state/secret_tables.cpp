// Detects values in a table column whose header is a credential name.
#include "state/credential_name.hpp"
#include "state/secret_binding.hpp"
#include "state/secret_detectors.hpp"
#include "state/secret_value.hpp"

namespace belay {
namespace {

Views split_cells(std::string_view line, char delimiter) {
  Views cells;
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find(delimiter, start), line.size());
    cells.push_back(trim_punctuation(trim(line.substr(start, end - start))));
    start = end + 1;
  }
  return cells;
}

}  // namespace

void find_table_secrets(std::string_view text, Views& secrets) {
  char delimiter = 0;
  std::vector<NameKind> columns;
  for (const std::string_view line : split_lines(text)) {
    const Views cells = columns.empty() ? Views() : split_cells(line, delimiter);
    if (!cells.empty() && cells.size() == columns.size()) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (columns[i] < NameKind::token || contains(cells[i], " ")) continue;
        const ValueShape shape = classify_value(cells[i]);
        if (columns[i] == NameKind::password ? shape >= ValueShape::word && !is_prose_word(cells[i])
                                             : shape >= ValueShape::complex)
          secrets.push_back(cells[i]);
      }
      continue;
    }
    columns.clear();
    const std::size_t first = line.find_first_of("|,\t");
    if (first == std::string_view::npos || line.size() > k_max_value_bytes) continue;
    delimiter = line[first];
    // A header has only names, and code that lists names has blanks after its commas.
    const bool is_header =
        std::ranges::all_of(line,
                            [&](char c) {
                              return is_name_character(c) || c == delimiter || is_one_of(c, "\"* ");
                            }) &&
        !contains(line, ", ") && !line.ends_with(',') && !line.starts_with('\t');
    if (!is_header) continue;
    for (const std::string_view cell : split_cells(line, delimiter)) {
      const bool is_test_result =
          is_listed_ignoring_case(cell, "pass") && !contains(lower_ascii(line), "user");
      // A column named "secret" often lists the names of secrets.
      columns.push_back(is_test_result                            ? NameKind::other
                        : is_listed_ignoring_case(cell, "secret") ? NameKind::token
                                                                  : classify_name(cell));
    }
    if (std::ranges::max(columns) < NameKind::token) columns.clear();
  }
}

}  // namespace belay
