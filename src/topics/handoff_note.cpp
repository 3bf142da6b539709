#include "topics/handoff_note.hpp"

#include <map>

#include "util/saved_text.hpp"

namespace belay {
namespace {

struct Heading {
  std::string_view section;
  /// Text that follows on the heading's own line.
  std::string_view rest;
  /// How clearly it is marked: 2 for `#`, 1 for bold, else 0.
  int weight = 0;
};

/// Takes `## Goal`, `**Goal:** text`, `1. Next steps`, `## 📁 Files changed` and a bare `Goal`.
std::optional<Heading> heading_in(std::string_view line) {
  const int weight = line.starts_with('#') ? 2 : line.starts_with("**") ? 1 : 0;
  const std::size_t start = weight > 0
                                ? std::find_if(line.begin(), line.end(), is_letter) - line.begin()
                                : line.find_first_not_of("#*_-0123456789.) \t");
  if (start == std::string_view::npos) return std::nullopt;
  for (const std::string_view section : k_note_sections) {
    if (!after_prefix(line.substr(start), section)) continue;
    std::string_view rest = line.substr(start + section.size());
    if (rest.starts_with('s') || rest.starts_with('S')) rest.remove_prefix(1);
    const std::size_t text = std::min(rest.find_first_not_of("*_:# \t"), rest.size());
    const bool has_colon = contains(rest.substr(0, text), ":");
    if (text == rest.size() || has_colon || (weight > 0 && !is_alnum(rest.front()))) {
      return Heading{section, has_colon ? rest.substr(text) : "", weight};
    }
  }
  return std::nullopt;
}

std::map<std::string_view, std::string> sections_of(std::string_view note) {
  const std::string spaced = replace_all(note, "\u00a0", " ");
  const Views lines = saved_lines(spaced);
  // In a note that has "## Done", a line such as "**Done when** it builds" is only text.
  std::map<std::string_view, int> heaviest;
  for (const std::string_view line : lines) {
    if (const auto heading = heading_in(trim(line)))
      heaviest[heading->section] = std::max(heaviest[heading->section], heading->weight);
  }
  std::map<std::string_view, std::string> sections;
  std::string* current = nullptr;
  for (const std::string_view line : lines) {
    const auto heading = heading_in(trim(line));
    if (heading && heading->weight == heaviest[heading->section]) {
      current = &sections[heading->section];
      append_part(*current, heading->rest);
    } else if (current != nullptr && line.find_first_not_of("-= \t") != std::string_view::npos) {
      append_part(*current, trim(line));
    }
  }
  return sections;
}

}  // namespace

std::string note_section(std::string_view note, std::string_view section) {
  const auto sections = sections_of(note);
  const auto found = sections.find(section);
  return found == sections.end() ? "" : found->second;
}

Views missing_sections(std::string_view note) {
  const auto sections = sections_of(note);
  Views missing;
  for (const std::string_view section : k_note_sections) {
    const auto found = sections.find(section);
    const bool needs_text = section == "Goal" || section == "Next step";
    if (found == sections.end() || (needs_text && found->second.empty()))
      missing.push_back(section);
  }
  return missing;
}

}  // namespace belay
