#include "report/report.hpp"

#include <map>

#include "core/project.hpp"
#include "report/prices.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using Totals = std::map<std::string, Total>;

void add(Total& total, const CallUsage& call, std::optional<double> cost) {
  ++total.calls;
  total.tokens.combine(call.tokens, std::plus<>());
  total.cost += cost.value_or(0);
  total.unpriced += cost ? 0 : 1;
}

template <typename Row>
std::vector<Row> named_rows(std::map<std::string, Row>& totals, bool is_by_weight = true) {
  std::vector<Row> rows;
  for (auto& [name, total] : totals) rows.emplace_back(std::move(total)).name = name;
  if (is_by_weight) {
    std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) {
      return a.tokens.all_input() > b.tokens.all_input();
    });
  }
  return rows;
}

/// Plays a session again as if it had handed off whenever it passed the threshold.
void estimate(const std::vector<std::int64_t>& contexts, Saving& saving) {
  const std::int64_t fresh =
      contexts.empty() ? 0
                       : *std::min_element(contexts.begin(), contexts.end()) + k_handoff_overhead;
  std::int64_t dropped = 0;
  for (std::size_t i = 0; i < contexts.size(); ++i) {
    // After a compaction the real session is about as small as a fresh one.
    if (i > 0 && contexts[i] < contexts[i - 1] * 3 / 4) dropped = 0;
    saving.input += dropped;
    const std::int64_t size = contexts[i] - dropped;
    if (size < saving.threshold || size < 2 * fresh || i + 1 == contexts.size()) continue;
    ++saving.handoffs;
    // Writing the note takes one more call.
    saving.input -= size;
    dropped = contexts[i] - fresh;
  }
}

class Tally {
 public:
  Tally(const Calls& calls, const Config& config)
      : calls_(calls), config_(config), rows_(calls.sources.size()) {
    std::int64_t from = 0;
    for (const std::int64_t to : {50'000, 100'000, 200'000, 300'000, 400'000, 550'000, 0}) {
      report_.bands.push_back({std::exchange(from, to), to});
    }
  }

  void count(const CallUsage& call) {
    const Rows& rows = rows_for(call);
    if (report_.first == 0) report_.first = call.time;
    report_.last = call.time;
    report_.unfinished += call.is_final ? 0 : 1;
    const CallSource& source = calls_.sources[call.source];
    std::optional<double> cost;
    if (const auto& pricing = *rows.pricing) {
      cost = pricing->compute_cost(call, source);
      if (pricing->get_multiplier(source.tier) == 0) ++report_.unpriced_tier_calls;
    }
    for (Total* total : {&report_.all, &day_of(call.time), rows.project, rows.model, rows.agent,
                         static_cast<Total*>(rows.session)}) {
      add(*total, call, cost);
    }
    const auto band = std::find_if(report_.bands.begin(), report_.bands.end() - 1,
                                   [&](const ContextBand& b) { return call.context <= b.to; });
    band->input += call.tokens.all_input();
    if (!source.agent.empty()) return;
    rows.session->contexts.push_back(call.context);
    rows.session->peak = std::max(rows.session->peak, call.context);
  }

  Report finish() {
    report_.skipped_lines = calls_.skipped_lines;
    report_.days = named_rows(days_, false);
    report_.projects = named_rows(projects_);
    report_.models = named_rows(models_);
    report_.agents = named_rows(agents_);
    report_.sessions = named_rows(sessions_);
    const BrakeConfig& brake = config_.brake;
    for (const std::int64_t threshold :
         {brake.checkpoint, brake.soft, brake.hard, brake.stop, std::int64_t{120'000}}) {
      if (threshold == 0) continue;
      Saving& saving = report_.savings.emplace_back(Saving{threshold});
      for (const SessionTotal& session : report_.sessions) estimate(session.contexts, saving);
    }
    std::sort(report_.savings.begin(), report_.savings.end(),
              [](auto& a, auto& b) { return a.threshold < b.threshold; });
    return std::move(report_);
  }

 private:
  struct Rows {
    Total* project = nullptr;
    Total* model = nullptr;
    Total* agent = nullptr;
    SessionTotal* session = nullptr;
    const std::optional<ModelPricing>* pricing = nullptr;
  };

  const Rows& rows_for(const CallUsage& call) {
    Rows& rows = rows_[call.source];
    if (rows.session != nullptr) return rows;
    const CallSource& source = calls_.sources[call.source];
    SessionTotal& session = sessions_[source.session];
    if (session.project.empty()) session.started = call.time;
    const std::string project = project_of(source.folder, session.project);
    if (session.project.empty()) session.project = project;
    const auto [pricing, is_new] = pricings_.try_emplace(source.model);
    if (is_new) pricing->second = find_pricing(source.model, config_);
    rows = {&projects_[project], &models_[source.model.empty() ? "unknown" : source.model],
            &agents_[source.agent.empty() ? "main agent" : "subagent " + source.agent], &session,
            &pricing->second};
    return rows;
  }

  /// A folder that is gone cannot tell its project, unless it was a worktree inside the project or
  /// the session began above it.
  std::string project_of(const std::string& folder, const std::string& sessions_own) {
    if (folder.empty()) return "unknown";
    auto [known, is_new] = roots_.try_emplace(folder);
    if (is_new && folder.starts_with('/') && exists(folder))
      known->second = find_project(folder).main_root;
    if (!known->second.empty()) return known->second;
    for (const std::string_view marker : {"/.claude/worktrees/", "/.worktrees/"}) {
      if (const auto index = folder.find(marker); index != std::string::npos && index > 0)
        return project_of(folder.substr(0, index), sessions_own);
    }
    return is_within(replace_all(folder, "\\", "/"), replace_all(sessions_own, "\\", "/"))
               ? sessions_own
               : folder;
  }

  Total& day_of(Time time) {
    // Every time zone changes its date on a quarter of an hour.
    if (const Time quarter = time / (15 * k_minute); day_ == nullptr || quarter != quarter_) {
      quarter_ = quarter;
      day_ = &days_[time == 0 ? "undated" : format_time(time)];
    }
    return *day_;
  }

  const Calls& calls_;
  const Config& config_;
  std::vector<Rows> rows_;
  Report report_;
  Totals days_, projects_, models_, agents_;
  std::map<std::string, SessionTotal> sessions_;
  std::map<std::string, std::string> roots_;
  std::map<std::string, std::optional<ModelPricing>> pricings_;
  Time quarter_ = 0;
  Total* day_ = nullptr;
};

}  // namespace

Report make_report(const Calls& calls, const Config& config, Time since) {
  Tally tally(calls, config);
  for (const CallUsage& call : calls.calls) {
    if (call.time >= since) tally.count(call);
  }
  return tally.finish();
}

}  // namespace belay
