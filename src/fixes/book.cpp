#include "fixes/book.hpp"

#include "fixes/causes.hpp"
#include "fixes/steps.hpp"

namespace belay::fixes {
namespace {

using memory::Record;
using memory::Store;
using enum FixStep::Kind;

constexpr int k_fixes_for_an_error = 3;
constexpr std::size_t k_most_steps_told = 8;

std::string slug_of(const ErrorSign& error, int place) {
  return place == 1 ? error.slug : fmt::format("{}-{}", error.slug, place);
}

/// Whether at least half of the fix's steps were taken.
bool follows(const std::vector<FixStep>& taken, const Record& fix) {
  const std::string part = memory::skill_part(fix.body, "steps");
  std::size_t all = 0;
  std::size_t followed = 0;
  for (std::string_view line : split_lines(part)) {
    if (!contains(line, "`")) continue;
    line.remove_prefix(line.find_first_not_of("0123456789.- "));
    // An edit of code is told for completeness, and is rarely needed again.
    if (line.starts_with("Also ")) continue;
    ++all;
    followed +=
        std::ranges::any_of(taken, [&](auto& step) { return is_same_step(step.text, line); });
  }
  return followed > 0 && 2 * followed >= all;
}

Record draft_of(const FixAttempt& attempt, const std::vector<FixStep>& steps, std::string slug) {
  const ErrorSign& error = attempt.error;
  std::string told;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::string& text = steps[i].text;
    append_part(told, fmt::format("{}. {}", i + 1,
                                  steps[i].kind == code ? "Also e" + text.substr(1) : text));
  }
  std::string body = memory::skill_body("A command fails with: " + error.line, told,
                                        fmt::format("Then {} passed.", attempt.proof), "");
  return {.slug = std::move(slug),
          .kind = "skill",
          .title = "Fix for: " + shorten(error.line, 100),
          .body = replace_all(body, "**steps:** ", "**steps:**\n"),
          .tags = {"fix", error.cause},
          .origin = memory::Origin::derived,
          .session = attempt.session};
}

Result<Entered> count(Store& store, const std::string& slug, const FixAttempt& attempt) {
  const auto evidence =
      attempt.proof.empty() ? memory::Evidence::failure : memory::Evidence::success;
  return store.count_attempt(slug, evidence, attempt.id).map([&](bool is_new) {
    return Entered{is_new ? Entered::As::counted : Entered::As::nothing, slug};
  });
}

Result<Entered> enter(Store& store, const FixAttempt& attempt) {
  std::string free_slug;
  bool is_dismissed = false;
  for (int place = 1; place <= k_fixes_for_an_error; ++place) {
    const std::string slug = slug_of(attempt.error, place);
    const auto fix = store.get(slug);
    if (!fix) return pass_on(fix);
    if (*fix && follows(attempt.steps, **fix)) return count(store, slug, attempt);
    // The owner may have reworded it since it came from this very attempt.
    if (*fix && (*fix)->session == attempt.session) return Entered();
    if (!*fix && free_slug.empty()) free_slug = slug;
    is_dismissed = is_dismissed || store.was_dismissed(slug).value_or(true);
  }
  const std::vector<FixStep> steps = steps_to_keep(attempt);
  if (is_dismissed || free_slug.empty() || attempt.proof.empty() || steps.empty()) return Entered();
  return store.add(draft_of(attempt, steps, free_slug), {.name = "belay"}, false)
      .and_then([&](const Record&) { return count(store, free_slug, attempt); })
      .map([&](const Entered&) { return Entered{Entered::As::drafted, free_slug}; });
}

/// The more likely the error is to lie in the code, the less code may have changed.
bool would_help_again(const FixAttempt& attempt) {
  const std::vector<FixStep>& steps = attempt.steps;
  const ErrorSign& error = attempt.error;
  const auto has = [&](FixStep::Kind kind) {
    return std::ranges::find(steps, kind, &FixStep::kind) != steps.end();
  };
  if (std::ranges::any_of(steps, is_bypass)) return false;
  const bool has_work = has(code) || std::ranges::any_of(steps, is_shared_edit);
  if (is_doubtful(error.cause)) return has(setup) && !has_work;
  const bool may_lie_in_code = error.cause == k_missing_file || error.cause == k_no_access ||
                               (error.cause == k_missing_module && contains(error.line, "./"));
  return may_lie_in_code ? !steps.empty() && !has_work : has(setup) || (has(other) && !has(code));
}

}  // namespace

std::vector<FixStep> steps_to_keep(const FixAttempt& attempt) {
  std::vector<FixStep> steps = attempt.steps;
  // A formatter or a checkout is never what an install needed.
  std::erase_if(steps,
                [](auto& step) { return step.kind == code && !step.text.starts_with("Edit"); });
  if (steps.size() > k_most_steps_told)
    std::erase_if(steps, [](const FixStep& step) { return step.kind == code; });
  if (!would_help_again(attempt) || steps.size() > k_most_steps_told) steps.clear();
  return steps;
}

Result<Entered> enter_attempt(Store& store, const FixAttempt& attempt) {
  // Most attempts are of no interest, and must neither take the lock nor create the database.
  if (attempt.proof.empty() || steps_to_keep(attempt).empty()) {
    const auto known = fixes_for(store, attempt.error);
    if (!known) return pass_on(known);
    if (known->empty()) return Entered();
  }
  Entered entered;
  return store
      .batch([&] {
        return enter(store, attempt).map([&](Entered done) { entered = std::move(done); });
      })
      .map([&] { return entered; });
}

Result<std::vector<Record>> fixes_for(Store& store, const ErrorSign& error) {
  std::vector<Record> found;
  for (int place = 1; place <= k_fixes_for_an_error; ++place) {
    auto fix = store.get(slug_of(error, place));
    if (!fix) return pass_on(fix);
    const bool has_expired = *fix && (*fix)->expires != 0 && (*fix)->expires <= now();
    if (*fix && !has_expired) found.push_back(std::move(**fix));
  }
  std::ranges::stable_sort(found, std::greater<>(), [](const Record& fix) {
    return std::pair(fix.trusted, fix.successes - fix.failures);
  });
  return found;
}

std::string track_record(const Record& fix) {
  const std::int64_t tries = fix.successes + fix.failures;
  if (tries == 0) return "has not been tried here";
  return fmt::format("worked {} of {} times", fix.successes, tries);
}

}  // namespace belay::fixes
