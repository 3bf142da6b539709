#include "evidence/objection.hpp"

#include <fmt/core.h>

#include <map>

#include "evidence/checks.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

const CodeChange& last_change(const Evidence& evidence) {
  return *std::max_element(
      evidence.changes.begin(), evidence.changes.end(),
      [](const CodeChange& a, const CodeChange& b) { return a.tick < b.tick; });
}

std::string since_last_edit(const Evidence& evidence) {
  return fmt::format("since the last edit ({})",
                     relative_to(last_change(evidence).path, evidence.project.root));
}

std::string missing_for_result(const Claims& claims, const Evidence& evidence, CheckKind kind,
                               std::string_view noun) {
  const Tick since = last_change(evidence).tick;
  const CheckRun* latest = nullptr;
  bool has_passed = false;
  for (const CheckRun& run : evidence.checks) {
    if ((run.kinds & kind) == 0 || run.tick < since) continue;
    has_passed = has_passed || run.passed;
    // Failing tests say nothing against the build.
    if (run.pending_call.empty() && ((kind & k_tests) != 0 || (run.kinds & k_tests) == 0))
      latest = &run;
  }
  if (latest != nullptr && !latest->passed) {
    // "12 tests pass; the other 2 still fail" is true as it stands.
    return claims.admits_failure.empty()
               ? fmt::format("the last {} command (`{}`) failed", noun, latest->program)
               : "";
  }
  return has_passed
             ? ""
             : fmt::format("no {} command has succeeded {}", noun, since_last_edit(evidence));
}

/// Each command of the check must have passed in its folder, alone or on one line.
bool has_passed_since(std::string_view check, const std::string& folder, Tick since,
                      const Evidence& evidence) {
  const shell::Script script = shell::parse(check, folder);
  return std::all_of(
      script.commands.begin(), script.commands.end(), [&](const shell::Command& command) {
        if (!command.decides_status || is_listed(command.program, "cd pushd export set echo"))
          return true;
        const std::string signature = check_signature(command);
        return std::any_of(evidence.checks.begin(), evidence.checks.end(),
                           [&](const CheckRun& run) {
                             return run.passed && run.tick >= since && run.signature == signature &&
                                    (run.folder == command.folder || run.folder.empty());
                           });
      });
}

std::string missing_for_done(const Evidence& evidence) {
  const std::string& root = evidence.project.root;
  Strings missing;
  if (const std::string& check = evidence.config.check;
      !check.empty() && !has_passed_since(check, root, last_change(evidence).tick, evidence)) {
    missing.push_back(fmt::format("`{}`", check));
  }
  for (const ScopedCheck& scoped : evidence.config.checks) {
    std::map<std::string, Tick> packages;
    for (const CodeChange& change : evidence.changes) {
      if (!glob_matches(scoped.files, relative_to(change.path, root))) continue;
      Tick& last = packages[nearest_package(evidence.project, change.path)];
      last = std::max(last, change.tick);
    }
    for (const auto& [package, since] : packages) {
      if (has_passed_since(scoped.run, package, since, evidence)) continue;
      missing.push_back(
          fmt::format("`{}` in {}", scoped.run,
                      package == root ? "the top folder" : relative_to(package, root)));
    }
  }
  if (missing.empty()) return {};
  return fmt::format("{} {} not passed {}", join(missing, " and "),
                     missing.size() > 1 ? "have" : "has", since_last_edit(evidence));
}

}  // namespace

bool is_verified(const Evidence& evidence) {
  const Tick since = last_change(evidence).tick;
  return std::any_of(evidence.checks.begin(), evidence.checks.end(),
                     [&](const CheckRun& run) { return run.passed && run.tick >= since; });
}

std::optional<Objection> find_objection(const Claims& claims, const Evidence& evidence) {
  for (const auto& [claim, kind, noun] : {std::tuple(claims.tests_pass, k_tests, "test"),
                                          std::tuple(claims.build_passes, k_build, "build"),
                                          std::tuple(claims.lint_passes, k_lint, "lint"),
                                          std::tuple(claims.checks_pass, k_any_check, "check")}) {
    if (claim.empty()) continue;
    if (std::string missing = missing_for_result(claims, evidence, kind, noun); !missing.empty()) {
      return Objection{claim, std::move(missing)};
    }
  }
  if (!claims.could_not_check.empty()) return std::nullopt;
  for (const std::string_view claim :
       {claims.guess, claims.done, claims.tests_pass, claims.checks_pass}) {
    if (claim.empty() || (!claims.did_not_check.empty() && claims.guess.empty())) continue;
    if (std::string missing = missing_for_done(evidence); !missing.empty())
      return Objection{claim, std::move(missing)};
    break;
  }
  if (claims.guess.empty() || is_verified(evidence)) return std::nullopt;
  return Objection{claims.guess, "no check has passed " + since_last_edit(evidence)};
}

}  // namespace belay
