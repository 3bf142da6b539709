// Where the tokens went.
#pragma once

#include "core/config.hpp"
#include "report/calls.hpp"

namespace belay {

/// What a fresh session is assumed to need, beyond the first one's start, to take up a handoff.
constexpr std::int64_t k_handoff_overhead = 20'000;

struct Total {
  std::string name;
  std::int64_t calls = 0;
  Tokens tokens;
  double cost = 0;
  /// Calls of models with no price, which `cost` leaves out.
  std::int64_t unpriced = 0;
};

struct SessionTotal : Total {
  std::string project;
  Time started = 0;
  /// The main agent's context at each call.
  std::vector<std::int64_t> contexts;
  std::int64_t peak = 0;
};

struct ContextBand {
  std::int64_t from = 0;
  /// 0 for the last.
  std::int64_t to = 0;
  std::int64_t input = 0;
};

struct Saving {
  std::int64_t threshold = 0;
  std::int64_t handoffs = 0;
  std::int64_t input = 0;
};

struct Report {
  Total all;
  Time first = 0;
  Time last = 0;
  /// Calls with no final record, whose output is a lower bound.
  std::int64_t unfinished = 0;
  /// Calls in a service tier with no list price, which `cost` counts at the standard price.
  std::int64_t unpriced_tier_calls = 0;
  std::int64_t skipped_lines = 0;
  std::vector<ContextBand> bands;
  std::vector<Saving> savings;
  /// Days in their order; the rest heaviest first.
  std::vector<Total> days;
  std::vector<Total> projects;
  std::vector<Total> models;
  std::vector<Total> agents;
  std::vector<SessionTotal> sessions;

  /// Of all input tokens, from 0 to 1.
  [[nodiscard]] double share(std::int64_t input) const {
    return input == 0 ? 0
                      : static_cast<double>(input) / static_cast<double>(all.tokens.all_input());
  }
};

Report make_report(const Calls& calls, const Config& config, Time since);

}  // namespace belay
