// Every config key, tied to the member that it sets. Parsing and `belay config` both walk this.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "core/config.hpp"

namespace belay {

struct Field;
using Fields = std::vector<Field>;

/// `[name]`
struct Table {
  std::function<Fields()> fields;
};

/// `[name.ENTRY]`, where the user names the entries.
struct NamedTables {
  std::function<Views()> names;
  /// Adds the entry if it is new.
  std::function<Fields(std::string_view name)> entry;
};

/// `[[name]]`. The entries of all files add up.
struct TableList {
  std::function<std::size_t()> size;
  /// An index of `size()` adds an entry.
  std::function<Fields(std::size_t index)> entry;
  std::function<void()> drop_last;
  /// What is wrong with the last entry as a whole; empty if nothing.
  std::function<std::string()> fault_of_last;
};

enum class Restriction : std::uint8_t {
  none,
  /// Ignored in a repository's config.
  user_only,
  /// In a repository's config, a path that stays inside the repository.
  path_inside,
  /// Text that cannot be empty.
  not_empty,
  /// An entry of a list is an error without it.
  required,
  /// One word that no program could take for a flag.
  plain_word,
};

struct Field {
  std::string_view key;
  std::variant<bool*, std::int64_t*, std::string*, Strings*, std::optional<Strings>*,
               std::optional<double>*, Mode*, Table, NamedTables, TableList>
      target;
  /// If any, the space-separated values that a text may have.
  std::string_view choices;
  Restriction restriction = Restriction::none;
};

/// In the order of `Mode`.
constexpr std::string_view k_mode_names = "on warn off";

Fields config_fields(Config& config);

}  // namespace belay
