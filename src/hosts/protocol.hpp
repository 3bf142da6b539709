// How a host talks to its hooks, and what its transcripts tell.
#pragma once

#include <memory>
#include <optional>

#include "core/event.hpp"
#include "core/project.hpp"
#include "core/verdict.hpp"
#include "hosts/transcript.hpp"
#include "util/file.hpp"

namespace belay {

struct ContextReading {
  /// 0 if the size is unknown, as after a compaction that gave no estimate.
  std::int64_t tokens = 0;
  /// 0 if the transcript does not tell.
  std::int64_t window = 0;
};

class Protocol : public HostProbe {
 public:
  /// Whether the payload bears marks that only this host leaves.
  [[nodiscard]] virtual bool recognises(const JsonObject& payload) const = 0;
  [[nodiscard]] virtual Event read_event(const JsonObject& payload) const = 0;

  /// What to print for the host. Empty for no opinion.
  [[nodiscard]] virtual std::string write_verdict(const Event& event,
                                                  const Verdict& verdict) const = 0;

  /// The latest context size, from rows that end after the byte at `floor`.
  [[nodiscard]] virtual std::optional<ContextReading> read_context(const File& transcript,
                                                                   std::int64_t floor) const = 0;

  /// Where the host keeps the user's transcripts, at any depth.
  [[nodiscard]] virtual Strings transcript_folders() const = 0;
  /// Whether a file's name or first bytes bear marks that only this host leaves.
  [[nodiscard]] virtual bool wrote_transcript(std::string_view name,
                                              std::string_view start) const = 0;
  [[nodiscard]] virtual std::unique_ptr<TranscriptReader> transcript_reader() const = 0;

  /// The context size at which the host compacts. `window` is 0 if unknown.
  [[nodiscard]] virtual std::int64_t compaction_point(const Project& project,
                                                      std::int64_t window) const = 0;
  /// The same, if the user has put compaction off as far as the host lets them.
  [[nodiscard]] virtual std::int64_t latest_compaction_point(std::int64_t window) const = 0;
};

}  // namespace belay
