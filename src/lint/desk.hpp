// A hook's side of the checks: it asks for runs, waits a little, and collects what is new.
#pragma once

#include "core/event.hpp"
#include "lint/worker.hpp"

namespace belay::lint {

struct Report {
  /// One line for each new finding, and for each checker that has failed for the first time.
  Strings findings;
  Strings failures;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("findings", findings);
    visit("failures", failures);
  }
};

/// Whether this agent has checks that are running, or whose outcome it has not been told.
bool has_open_checks(const Event& event);

class Desk {
 public:
  Desk(const Event& event, const HostProbe& host, const Config& config, const Project& project);

  /// Keeps each file's text or its digest, and runs the checks that cannot be run afterwards.
  void before_edit(const Strings& files);
  void after_edit(const Strings& files);
  Report collect();

 private:
  [[nodiscard]] std::vector<Check> checks_for(const std::string& file) const;
  [[nodiscard]] std::string snapshot_of(const std::string& file) const;
  [[nodiscard]] Edit take_edit(const std::string& file, std::string_view text_now) const;
  /// `change` returns whether a run is needed.
  void ask(const Check& check, const std::function<bool(CheckState&)>& change);
  void start_and_wait();
  void collect_from(const Check& check, const std::string& marker);

  const Event& event_;
  const HostProbe& host_;
  const Config& config_;
  const Project& project_;
  std::string folder_;
  std::vector<Check> asked_;
  Report report_;
};

}  // namespace belay::lint
