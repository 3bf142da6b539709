#include "lint/desk.hpp"

#include "state/locations.hpp"
#include "state/notices.hpp"
#include "state/redact.hpp"
#include "util/paths.hpp"

namespace belay::lint {
namespace {

constexpr std::size_t k_max_pending_bytes = 2 * k_mebibyte;
/// A digest has 17 bytes for each line of a file of at most 1 MiB.
constexpr std::size_t k_max_snapshot_bytes = 18 * k_mebibyte;
/// The first byte of a snapshot file tells what follows it.
constexpr char k_text_tag = 'T';
constexpr char k_digest_tag = 'D';

std::string agent_folder(const Event& event) {
  return fmt::format("{}/lint/sessions/{}", state_folder(),
                     fingerprint(event.session + "/" + event.agent));
}

bool has_untold(const CheckState& state) {
  return std::any_of(state.known.begin(), state.known.end(),
                     [](const Finding& finding) { return finding.is_untold; });
}

void add_edit(CheckState& state, Edit added) {
  std::size_t bytes = added.former_text.size() + added.former_digest.size();
  for (const Edit& edit : state.edits) {
    if (edit.file == added.file) return;
    bytes += edit.former_text.size() + edit.former_digest.size();
  }
  if (bytes <= k_max_pending_bytes) state.edits.push_back(std::move(added));
}

/// Whether to store `text` until the edit is done, which never happens if the edit is refused. The
/// copy spares the hook a wait for an external checker, and is made only if it holds no secret.
bool should_copy_text(const std::vector<Check>& checks, std::string_view text) {
  const auto reads_former_text = [](const Check& check) {
    return check.job.reach == Reach::text && check.job.tool->kind != Kind::syntax;
  };
  return text.empty() ||
         (std::ranges::any_of(checks, reads_former_text) && count_secrets(text) == 0);
}

}  // namespace

bool has_open_checks(const Event& event) {
  return !list_folder(agent_folder(event) + "/open").empty();
}

Desk::Desk(const Event& event, const HostProbe& host, const Config& config, const Project& project)
    : event_(event),
      host_(host),
      config_(config),
      project_(project),
      folder_(agent_folder(event)) {}

std::vector<Check> Desk::checks_for(const std::string& file) const {
  std::vector<Check> checks;
  for (const Job& job : jobs_for(config_, project_, file))
    checks.push_back({job, folder_ + "/" + job.id()});
  return checks;
}

std::string Desk::snapshot_of(const std::string& file) const {
  return fmt::format("{}/{}.former", folder_, fingerprint(event_.tool.id + file));
}

void Desk::before_edit(const Strings& files) {
  for (const std::string& file : files) {
    const auto text = read_file(file);
    const std::vector<Check> checks = text ? checks_for(file) : std::vector<Check>();
    if (checks.empty()) continue;
    const std::string former = text->value_or("");
    const bool is_copied = should_copy_text(checks, former);
    std::ignore =
        write_atomically(snapshot_of(file),
                         is_copied ? k_text_tag + former : k_digest_tag + make_text_digest(former));
    for (const Check& check : checks) {
      if ((check.job.reach == Reach::text && is_copied) ||
          (check.job.reach == Reach::file && !*text))
        continue;
      const std::string stamp = check.job.stamp();
      ask(check, [&](CheckState& state) {
        if (!state.edits.empty() || (state.is_exact && state.stamp == stamp)) return false;
        state.is_exact = false;
        state.baseline_stamp = stamp;
        return true;
      });
    }
  }
  start_and_wait();
}

Edit Desk::take_edit(const std::string& file, std::string_view text_now) const {
  const std::string snapshot = read_or_empty(snapshot_of(file), k_max_snapshot_bytes);
  std::ignore = remove_path(snapshot_of(file));
  if (snapshot.starts_with(k_digest_tag))
    return {.file = file, .former_digest = snapshot.substr(1)};
  if (snapshot.size() > 1) return {file, snapshot.substr(1)};
  // A file that was not there may have been moved here, which the payload tells.
  const auto told =
      event_.tool.kind == ToolKind::edit ? host_.text_before(event_, file, text_now) : std::nullopt;
  if (told || !snapshot.empty() || project_.git_dir.empty()) return {file, told.value_or("")};
  const auto staged = run({{"git", "-c", "core.fsmonitor=false", "cat-file", "blob",
                            ":./" + std::string(name_of(file))},
                           parent_of(file),
                           {{"GIT_NO_LAZY_FETCH", "1"}, {"GIT_ALLOW_PROTOCOL", "none"}}},
                          {.time_limit = k_second, .with_errors = false});
  return {file, staged && staged->succeeded() ? staged->output : ""};
}

void Desk::after_edit(const Strings& files) {
  for (const std::string& file : files) {
    const auto text = read_file(file);
    const std::vector<Check> checks = text ? checks_for(file) : std::vector<Check>();
    if (checks.empty()) continue;
    const bool was_foreseen = exists(snapshot_of(file));
    const Edit edit = take_edit(file, text->value_or(""));
    const std::string former_stamp = edit.get_former_stamp();
    if (was_foreseen && former_stamp == fingerprint(text->value_or(""))) continue;
    for (const Check& check : checks) {
      if (!*text && check.job.reach != Reach::package) continue;
      ask(check, [&](CheckState& state) {
        if (check.job.reach != Reach::package && state.edits.empty())
          state.is_exact = state.stamp == former_stamp;
        // The worker clears a text once it has checked it.
        const bool needs_no_text = check.job.reach != Reach::text && !edit.former_text.empty();
        add_edit(state, needs_no_text ? Edit{.file = file,
                                             .former_digest = make_text_digest(edit.former_text)}
                                      : edit);
        return true;
      });
    }
  }
  start_and_wait();
}

void Desk::ask(const Check& check, const std::function<bool(CheckState&)>& change) {
  auto locked = LockedCheck::open(check.record);
  if (!locked || !change(**locked)) return;
  (*locked)->file = check.job.file;
  ++(*locked)->asked;
  if (!create_marker(folder_ + "/open/" + check.job.id()) || !locked->save()) return;
  const auto is_same = [&](const Check& other) { return other.record == check.record; };
  if (std::none_of(asked_.begin(), asked_.end(), is_same)) asked_.push_back(check);
}

void Desk::start_and_wait() {
  std::vector<Check> awaited;
  for (const Check& check : std::exchange(asked_, {})) {
    if (!exists(check.slow_marker())) awaited.push_back(check);
    start_worker(check, config_.lint);
  }
  const auto is_answered = [](const Check& check) {
    auto locked = LockedCheck::open(check.record);
    return !locked || !(*locked)->is_due();
  };
  for (const Stopwatch waited; waited.milliseconds() < config_.lint.wait * k_second;) {
    std::erase_if(awaited, is_answered);
    if (awaited.empty()) return;
    sleep_for(std::min<Time>(2 + waited.milliseconds() / 10, 50));
  }
  for (const Check& check : awaited) std::ignore = create_marker(check.slow_marker());
}

void Desk::collect_from(const Check& check, const std::string& marker) {
  auto locked = LockedCheck::open(check.record);
  if (!locked) return;
  CheckState& state = **locked;
  if (!state.is_due() && has_untold(state)) {
    state.baseline_stamp = check.job.stamp();
    if (state.baseline_stamp != state.stamp) ++state.asked;
  }
  if (!state.failure.empty() && is_first_time(folder_ + check.job.home).value_or(false)) {
    report_.failures.push_back(fmt::format("{} could not check {}: {}", check.job.name,
                                           relative_to(state.file, project_.root), state.failure));
  }
  state.failure.clear();
  if (state.is_due()) {
    // Its worker may have been killed. A second one leaves at once.
    asked_.push_back(check);
  } else {
    for (Finding& finding : state.known) {
      if (!std::exchange(finding.is_untold, false)) continue;
      report_.findings.push_back(
          fmt::format("{}{}: {} ({})", one_line(relative_to(finding.file, project_.root)),
                      finding.line > 0 ? fmt::format(":{}", finding.line) : "", finding.message,
                      check.job.name));
    }
    std::ignore = remove_path(marker);
  }
  std::ignore = locked->save();
}

Report Desk::collect() {
  for (const std::string& marker : list_folder(folder_ + "/open")) {
    const std::string record = path_from(folder_, name_of(marker));
    const std::string file =
        LockedCheck::open(record).map([](auto locked) { return locked->file; }).value_or("");
    const std::vector<Check> checks =
        is_within(file, project_.root) ? checks_for(file) : std::vector<Check>();
    const auto check = std::find_if(checks.begin(), checks.end(),
                                    [&](const Check& c) { return c.record == record; });
    if (check != checks.end()) {
      collect_from(*check, marker);
    } else {
      std::ignore = remove_path(marker);
    }
  }
  for (const Check& check : std::exchange(asked_, {})) start_worker(check, config_.lint);
  return std::exchange(report_, {});
}

}  // namespace belay::lint
