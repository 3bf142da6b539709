// Keeps the vectors in step with the records. A writer leaves a mark after its commit; whoever
// embeds takes the mark away before reading, so no change is missed.
#pragma once

#include "memory/database.hpp"

namespace belay::memory {

void mark_vectors_stale(std::string_view scope);
/// Whether a model is installed, and has not seen all that the project can.
bool has_stale_vectors(std::string_view project);

/// Embeds what has changed, if a model is installed. Waits up to `patience` for another process
/// that is doing so. Never for a hook.
Result<> refresh_vectors(Database& database, Time patience = k_second);
/// Waits for anyone who is writing them, who may have read what is now erased.
Result<> remove_vectors(std::string_view scope);

}  // namespace belay::memory
