#include "hosts/codex/patch.hpp"

#include "util/paths.hpp"
#include "util/strings.hpp"

namespace belay::codex {
namespace {

struct Hunk {
  /// A line somewhere above it.
  std::string_view anchor;
  Views before;
  Views after;
};

std::optional<std::string> undo_hunks(const std::vector<Hunk>& hunks, std::string_view text_now) {
  const Views lines = split_lines(text_now);
  const auto is_same = [](std::string_view a, std::string_view b) { return trim(a) == trim(b); };
  Views former;
  auto rest = lines.begin();
  for (const Hunk& hunk : hunks) {
    if (hunk.before.empty() && hunk.after.empty()) continue;
    const auto from = hunk.anchor.empty() ? rest : std::find_if(rest, lines.end(), [&](auto line) {
      return is_same(line, hunk.anchor);
    });
    // A hunk that only adds, with no context, goes to the end of the file.
    const auto at =
        hunk.before.empty()
            ? std::find_end(rest, lines.end(), hunk.after.begin(), hunk.after.end(), is_same)
            : std::search(from, lines.end(), hunk.after.begin(), hunk.after.end(), is_same);
    if (at == lines.end() && !hunk.after.empty()) return std::nullopt;
    former.insert(former.end(), rest, at);
    former.insert(former.end(), hunk.before.begin(), hunk.before.end());
    rest = at + std::ssize(hunk.after);
  }
  former.insert(former.end(), rest, lines.end());
  return former.empty() ? "" : join(former, "\n") + "\n";
}

}  // namespace

std::optional<std::string> undo_patch(std::string_view patch, std::string_view folder,
                                      const std::string& path, std::string_view text_now) {
  std::vector<Hunk> hunks;
  bool is_ours = false;
  for (const std::string_view line : split_lines(patch)) {
    if (line.starts_with("*** ")) {
      const std::size_t colon = line.find(':');
      if (colon == std::string_view::npos) continue;
      is_ours = resolve_links(path_from(folder, trim(line.substr(colon + 1)))) == path;
      if (is_ours && line.starts_with("*** Add File")) return "";
    } else if (is_ours && line.starts_with("@@")) {
      hunks.push_back({.anchor = trim(line.substr(2))});
    } else if (is_ours) {
      const char mark = line.empty() ? ' ' : line[0];
      if (mark != ' ' && mark != '+' && mark != '-') return std::nullopt;
      if (hunks.empty()) hunks.emplace_back();
      const std::string_view text = line.substr(line.empty() ? 0 : 1);
      if (mark != '+') hunks.back().before.push_back(text);
      if (mark != '-') hunks.back().after.push_back(text);
    }
  }
  return hunks.empty() ? std::nullopt : undo_hunks(hunks, text_now);
}

}  // namespace belay::codex
