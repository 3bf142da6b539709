// Reads a handoff note, as models and people really write one.
#pragma once

#include <array>
#include <string>

#include "util/strings.hpp"

namespace belay {

constexpr std::array<std::string_view, 6> k_note_sections = {
    "Goal", "Done", "Remaining", "Open decisions", "Next step", "Files"};

/// The text under a heading; empty if there is none.
std::string note_section(std::string_view note, std::string_view section);

/// The sections that the note lacks. Goal and Next step also need some text under them.
Views missing_sections(std::string_view note);

}  // namespace belay
