// What a transcript says that its model calls have used.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "util/clock.hpp"
#include "util/file.hpp"

namespace belay {

/// No token is in two of these.
struct Tokens {
  std::int64_t input = 0;
  std::int64_t output = 0;
  std::int64_t cache_read = 0;
  std::int64_t cache_write_5m = 0;
  std::int64_t cache_write_1h = 0;

  [[nodiscard]] std::int64_t cache_write() const { return cache_write_5m + cache_write_1h; }
  /// All that the model was given to read.
  [[nodiscard]] std::int64_t all_input() const { return input + cache_read + cache_write(); }

  template <typename Combine>
  void combine(const Tokens& other, Combine with) {
    for (const auto kind : {&Tokens::input, &Tokens::output, &Tokens::cache_read,
                            &Tokens::cache_write_5m, &Tokens::cache_write_1h}) {
      this->*kind = with(this->*kind, other.*kind);
    }
  }
};

/// Claude Code's fast mode and Codex's priority tier are both `fast`.
enum class ServiceTier : std::uint8_t { standard, fast, flex, ultrafast, unknown };

/// What many calls have in common.
struct CallSource {
  std::string session;
  /// Empty for the main agent.
  std::string agent;
  std::string folder;
  std::string model;
  ServiceTier tier = ServiceTier::standard;
  /// Inference was restricted to the United States, which has a surcharge.
  bool is_us_only = false;

  bool operator==(const CallSource&) const = default;
};

/// One record of a call. A call may be recorded many times, in many files.
struct CallUsage {
  /// Hashes of the reply's id and of the request's; the second is 0 if there is none.
  std::size_t reply = 0;
  std::size_t request = 0;
  Time time = 0;
  Tokens tokens;
  /// The size of the context that the call read.
  std::int64_t context = 0;
  /// Into `UsageLog::sources`.
  std::uint32_t source = 0;
  /// Otherwise its output may be short of the true count.
  bool is_final = true;
};

struct UsageLog {
  std::vector<CallUsage> calls;
  std::vector<CallSource> sources;
  std::int64_t skipped_lines = 0;

  /// A fork's file may begin with a copy of its parent's calls, under new times. Each call then has
  /// a mark, which is the same in the copy.
  std::string thread;
  std::string forked_from;
  Time started = 0;
  std::vector<std::size_t> marks;

  std::uint32_t source_index(const CallSource& source) {
    for (auto index = sources.size(); index-- > 0;) {
      if (sources[index] == source) return static_cast<std::uint32_t>(index);
    }
    sources.push_back(source);
    return static_cast<std::uint32_t>(sources.size() - 1);
  }
};

/// The lines that begin from `from` on and before `to`.
struct TranscriptPart {
  const std::string& path;
  const File& file;
  std::int64_t from = 0;
  std::int64_t to = 0;
};

struct UsageReader {
  UsageLog (*read)(const TranscriptPart&);
  /// Whether a part of a file can be read without what comes before it.
  bool reads_parts = false;
};

}  // namespace belay
