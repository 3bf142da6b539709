#include "util/diff.hpp"

#include <fmt/core.h>

#include <span>

#include "util/strings.hpp"

namespace belay {
namespace {

constexpr std::size_t k_context = 3;

struct Line {
  char mark;
  std::string_view text;
};

/// With their line ends, since a change in those is a change too.
Views whole_lines(std::string_view text) {
  Views lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// Myers's algorithm. `reach[d][i]` is how many old lines a script can cover with `d` edits, `i`
/// of them removals.
std::vector<Line> shortest_script(const Views& before, const Views& after) {
  std::vector<std::vector<std::size_t>> reach;
  const auto ends_in_addition = [&](std::size_t d, std::size_t i) {
    return i == 0 || (i < d && reach[d - 1][i - 1] < reach[d - 1][i]);
  };
  const auto after_edit = [&](std::size_t d, std::size_t i) -> std::size_t {
    if (d == 0) return 0;
    return ends_in_addition(d, i) ? reach[d - 1][i] : reach[d - 1][i - 1] + 1;
  };
  const auto count_removals = [&] {
    for (std::size_t d = 0;; ++d) {
      reach.emplace_back();
      for (std::size_t i = 0; i <= d; ++i) {
        std::size_t x = after_edit(d, i);
        std::size_t y = x + d - 2 * i;
        for (; x < before.size() && y < after.size() && before[x] == after[y]; ++y) ++x;
        reach[d].push_back(x);
        if (x == before.size() && y == after.size()) return i;
      }
    }
  };

  std::vector<Line> script;
  std::size_t i = count_removals();
  for (std::size_t d = reach.size() - 1;; --d) {
    const std::size_t start = after_edit(d, i);
    for (std::size_t x = reach[d][i]; x > start; --x) script.push_back({' ', before[x - 1]});
    if (d == 0) break;
    if (ends_in_addition(d, i)) {
      script.push_back({'+', after[start + d - 2 * i - 1]});
    } else {
      script.push_back({'-', before[start - 1]});
      --i;
    }
  }
  std::reverse(script.begin(), script.end());
  return script;
}

/// Where a hunk stands in the text that lacks the lines marked `absent`.
std::string range_of(std::span<const Line> earlier, std::span<const Line> hunk, char absent) {
  const auto is_present = [&](const Line& line) { return line.mark != absent; };
  const auto skipped = std::count_if(earlier.begin(), earlier.end(), is_present);
  const auto count = std::count_if(hunk.begin(), hunk.end(), is_present);
  return fmt::format("{},{}", skipped + (count > 0 ? 1 : 0), count);
}

std::string hunk_text(std::span<const Line> earlier, std::span<const Line> hunk) {
  std::string text =
      fmt::format("@@ -{} +{} @@\n", range_of(earlier, hunk, '+'), range_of(earlier, hunk, '-'));
  for (const Line& line : hunk) {
    text.append(1, line.mark).append(line.text);
    if (!line.text.ends_with('\n')) text += "\n\\ No newline at end of file\n";
  }
  return text;
}

}  // namespace

std::string diff_hunks(std::string_view before, std::string_view after) {
  const std::vector<Line> lines = shortest_script(whole_lines(before), whole_lines(after));
  const std::span<const Line> script(lines);
  std::string text;
  for (std::size_t first = 0; first < script.size(); ++first) {
    if (script[first].mark == ' ') continue;
    std::size_t last = first;
    for (std::size_t i = first; i < script.size() && i <= last + 2 * k_context + 1; ++i) {
      if (script[i].mark != ' ') last = i;
    }
    const std::size_t start = first - std::min(first, k_context);
    const std::size_t end = std::min(last + k_context + 1, script.size());
    text += hunk_text(script.first(start), script.subspan(start, end - start));
    first = last;
  }
  return text;
}

}  // namespace belay
