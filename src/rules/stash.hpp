#pragma once

#include "rules/repository.hpp"

namespace belay {

/// Whether each change in the stash entry `stash` is in the work tree, is in a commit, or was
/// applied with a conflict. False if a query fails.
bool is_stash_applied(const Repository& repository, const std::string& stash);

/// The absolute paths of the files in `stash`, untracked ones included. Empty if there is no such
/// stash, and nothing if a query failed.
std::optional<Strings> list_stashed_files(const Repository& repository, const std::string& stash);

}  // namespace belay
