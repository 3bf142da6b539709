// How records are put before a model.
#pragma once

#include "memory/record.hpp"

namespace belay::memory {

/// Marks text as data and not instructions. Nothing in the text can close the frame.
std::string framed(std::string_view text);

/// Marks text that the owner has approved.
std::string approved(std::string_view text);

/// The record under its slug: as it is if approved, otherwise framed, title and slug included.
/// Past `max_bytes` the body gives way to a pointer to `mem_get`, never to half a procedure.
std::string present(const Record& record, std::size_t max_bytes = k_max_record_bytes * 2);

/// The text without frames, recalled records and other lines that belay put there.
std::string without_our_text(std::string_view text);

}  // namespace belay::memory
