// What a record goes through before it is stored.
#pragma once

#include "memory/record.hpp"
#include "util/result.hpp"

namespace belay::memory {

constexpr double k_min_strength = 0.05;
constexpr double k_max_strength = 2;

/// Returns how many secrets in the text of `record` the store redacts.
std::size_t count_record_secrets(const Record& record);

/// The record with its secrets redacted, or why it cannot be stored.
Result<Record> admitted(Record record);

/// Whether two records say nearly the same in nearly the same words.
bool is_near_duplicate(const Record& one, const Record& other);

}  // namespace belay::memory
