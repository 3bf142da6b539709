// How belay is installed into a host's own files.
#pragma once

#include <cstdint>
#include <optional>

#include "core/project.hpp"
#include "util/result.hpp"
#include "util/strings.hpp"

namespace belay {

/// A host may keep its history in the file that lists its MCP servers.
constexpr std::size_t k_max_host_file_bytes = std::size_t{64} * 1024 * 1024;

/// Both hosts know a plugin as NAME@MARKETPLACE.
constexpr std::string_view k_plugin_prefix = "belay@";

/// A file's bytes, or nothing where there is no file.
using Content = std::optional<std::string>;

/// What belay puts into a host's files, or has put there.
struct Installation {
  /// The executable that the host is to run.
  std::string program;
  /// What an earlier installation named, which may not be called belay.
  std::string former_program;
  /// 0: the host's own setting is not ours to touch.
  std::int64_t compaction_window = 0;

  /// Whether a host's entry that runs this executable is belay's.
  [[nodiscard]] bool names(std::string_view executable) const;
};

struct Edited {
  Content content;
  /// What the user must know or do.
  Strings notes;
};

/// One of a host's files. Its two edits only compute text; their errors start with the position.
struct WiredFile {
  /// Recorded with each path written, to find the edits again once the host's folder has moved.
  std::string_view role;
  std::string path;
  Result<Edited> (*add)(const Content& current, const Installation& wanted);
  /// `original` is the file before belay: what it had stays, even if it is left empty.
  Result<Edited> (*remove)(const std::string& current, const Installation& installed,
                           const Content& original);
};

struct CompactionOffer {
  std::int64_t window = 0;
  /// Why, and what it costs.
  std::string explanation;
};

struct ModelTiers {
  std::string_view strongest;
  std::string_view middle;
  std::string_view small;
};

class Wiring {
 public:
  virtual ~Wiring() = default;

  /// The host's names of the events that belay installs a hook for.
  [[nodiscard]] virtual Views events() const = 0;

  /// Whether the host would run belay's hooks in this project, judged from its files alone. The
  /// error is one sentence with the cause and the fix.
  [[nodiscard]] virtual Result<> check(const Project& project) const = 0;

  /// Whether belay's plugin is installed and switched on, from whichever marketplace.
  [[nodiscard]] virtual bool has_plugin(const Project& project) const = 0;

  /// Where the host keeps the user's settings.
  [[nodiscard]] virtual std::string folder() const = 0;
  [[nodiscard]] virtual std::vector<WiredFile> files() const = 0;

  /// A window that lets the brake's top step fire, if the host has one and the user has set none.
  [[nodiscard]] virtual std::optional<CompactionOffer> compaction_offer(
      const Project& /*project*/, std::int64_t /*top_step*/) const {
    return std::nullopt;
  }

  /// For the starter profiles.
  [[nodiscard]] virtual ModelTiers models() const = 0;
};

/// Our own path as it should outlast an upgrade: the PATH entry, not the file behind its link.
std::string stable_program();

/// For when another program holds the name of belay's MCP server.
std::string foreign_server_note(std::string_view host_title);

}  // namespace belay
