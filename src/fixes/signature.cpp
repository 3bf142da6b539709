#include "fixes/signature.hpp"

#include <fmt/core.h>

#include <array>

#include "fixes/causes.hpp"
#include "fixes/steady_text.hpp"
#include "memory/slug.hpp"
#include "state/redact.hpp"

namespace belay::fixes {
namespace {

constexpr auto k_nowhere = std::string_view::npos;
constexpr std::size_t k_head_read = 4000;
constexpr std::size_t k_tail_read = 12'000;
constexpr std::size_t k_quoted_bytes = 240;

bool has_any(std::string_view text, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, "|"), [&](auto one) { return contains(text, one); });
}

/// The same lines as they were printed and in lower case, so that a place in one is one in both.
struct Lines {
  std::string printed;
  std::string lowered;

  [[nodiscard]] std::string_view around(std::size_t at) const {
    const std::size_t start = lowered.rfind('\n', at) + 1;
    return std::string_view(printed).substr(start, lowered.find('\n', at) - start);
  }
};

/// Without warnings, quoted source, passed tests, and what a host or a task runner says of any
/// failure.
Lines telling_lines(std::string_view output) {
  std::string ends(head_of(output, k_head_read));
  const std::string_view rest = output.substr(ends.size());
  append_part(ends, tail_of(rest, k_tail_read), rest.size() > k_tail_read ? "\n" : "");
  constexpr std::array k_starts = {"exit code",
                                   "chunk id",
                                   "wall time",
                                   "process exited",
                                   "original token",
                                   "output:",
                                   "warn",
                                   "npm warn",
                                   "hint:",
                                   "note:",
                                   "raise ",
                                   "throw ",
                                   "at ",
                                   "file \"",
                                   ">",
                                   "#",
                                   "✓",
                                   "ok ",
                                   "pass",
                                   "except ",
                                   "traceback",
                                   "info",
                                   "debug",
                                   "-- "};
  Lines lines;
  // Gradle puts its reasons after a `>`, where npm echoes a script.
  bool gives_reasons = false;
  const std::string plain = without_colours(ends);
  for (const std::string_view whole : split(plain, "\r\n")) {
    const std::string_view line = head_of(trim(whole), 2000);
    const std::string lowered = lower_ascii(line);
    const bool is_aside = std::ranges::any_of(
        k_starts, [&](const char* start) { return lowered.starts_with(start); });
    // Docker numbers the lines of a build, and CMake dashes its findings.
    const bool tells = (contains(lowered, "error") && (lowered[0] == '#' || lowered[0] == '-')) ||
                       (gives_reasons && lowered.starts_with('>'));
    gives_reasons = gives_reasons || lowered == "* what went wrong:";
    if (line.empty() || (is_aside && !tells) || contains(lowered, "warning:")) continue;
    append_part(lines.printed, line);
    append_part(lines.lowered, lowered);
  }
  return lines;
}

/// Every shell words it differently.
std::string missing_command(std::string_view line, std::size_t at, std::string_view phrase) {
  const std::string_view after = line.substr(at + phrase.size());
  const bool follows = after.starts_with(": ") && contains(phrase, "command");
  const Views words = split(follows ? after : line.substr(0, at), " :'\"`");
  if (words.empty() || phrase == "bad interpreter") return steady_words(line);
  return steady_words(follows ? words.front() : words.back()) + " not found";
}

/// The port is all that tells one refused connection from another, if it is a service's own.
std::string_view service_in(std::string_view line) {
  constexpr std::array<std::pair<const char*, std::string_view>, 7> k_ports = {{{"543", "postgres"},
                                                                                {"330", "mysql"},
                                                                                {"637", "redis"},
                                                                                {"2701", "mongodb"},
                                                                                {"567", "amqp"},
                                                                                {"909", "kafka"},
                                                                                {"920", "search"}}};
  for (const auto& [port, service] : k_ports) {
    if (has_any(line, fmt::format(":{0}|port {0}", port))) return service;
  }
  return {};
}

std::string essence_of(std::string_view line, const Cause& cause, std::string_view marked,
                       std::string_view phrase) {
  const std::string lowered = lower_ascii(line);
  std::string_view part = lowered;
  const std::size_t at = part.find(phrase);
  if (cause.name == k_missing_command && !marked.starts_with('^'))
    return missing_command(part, at, phrase);
  if (cause.name == k_service_down && !service_in(part).empty() && !has_any(part, "password|fatal"))
    return fmt::format("{} not reached", service_in(part));
  // One shell puts the file before it, and another after.
  if (phrase == "permission denied")
    return fmt::format("{} {}", phrase, steady_words(replace_all(part, phrase, "")));
  if (marked.ends_with('$')) part = part.substr(0, at + phrase.size());
  // Who asked for it, and what to do about it, is no part of the error.
  for (const char* tail :
       {" imported from ", " from '", " from \"", " in '", " (imported by", "; ",
        " or its corresponding", " (loaderror", " (from versions", " in any of"}) {
    if (cause.name == k_missing_module) part = part.substr(0, part.find(tail, at + phrase.size()));
  }
  if (marked.starts_with('^')) part.remove_prefix(at);
  if (phrase.starts_with(".h")) part.remove_prefix(part.find_last_of(" '", at) + 1);
  return steady_words(part, cause.name == k_missing_module);
}

ErrorSign sign_of(std::string_view cause, std::string_view line, const std::string& essence) {
  const std::string name = memory::portable_name(memory::slug_of_title(essence));
  const std::string_view words =
      std::string_view(name).substr(0, name.size() > 40 ? name.rfind('-', 40) : k_nowhere);
  return {fmt::format("fix-{}-{}", head_of(words, 40), fingerprint(essence).substr(0, 8)),
          std::string(cause), shorten(one_line(line), k_quoted_bytes)};
}

/// A test that looks for such a message has not met it.
bool is_assertion(std::string_view lowered) {
  return has_any(lowered,
                 "assert |assert_|assert.|assertion "
                 "|assertionerror|assertionfail|assertequal|expected:|received:|expected "
                 "'|expected \"|expect(|, want |left:");
}

/// `KeyError: 'DATABASE_URL'`, and not `KeyError: 'name'`.
bool names_a_constant(std::string_view line) {
  const std::string_view name = line.substr(line.find('\'') + 1);
  return std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

std::optional<ErrorSign> known_error(const Lines& lines) {
  for (const Cause& cause : known_causes()) {
    for (const std::string_view marked : split(cause.phrases, "|")) {
      std::string_view phrase = marked.substr(marked.starts_with('^') ? 1 : 0);
      if (phrase.ends_with('$')) phrase.remove_suffix(1);
      if (!contains(lines.lowered, phrase)) continue;
      for (auto at = lines.lowered.find(phrase); at != k_nowhere;
           at = lines.lowered.find(phrase, lines.lowered.find('\n', at))) {
        const std::string line = redact(lines.around(at));
        const std::string lowered = lower_ascii(line);
        if (!contains(lowered, phrase) || is_assertion(lowered) ||
            (phrase == "keyerror: '" && !names_a_constant(line)) ||
            (phrase == ": not found" && (!line.ends_with(phrase) || contains(lowered, "error"))))
          continue;
        return sign_of(cause.name, line, essence_of(line, cause, marked, phrase));
      }
    }
  }
  return std::nullopt;
}

/// `a.c:3:1: error`, `a.ts(3,1): error TS`, `a.py:3:1: F401`
bool is_finding(std::string_view line) {
  const std::string_view place = line.substr(0, line.find(' '));
  const std::size_t number = place.find_first_of(":(");
  return number != k_nowhere && number + 1 < place.size() && is_digit(place[number + 1]) &&
         contains(place.substr(0, number), ".") && !is_digit(place[0]) && !contains(line, "': ");
}

std::optional<ErrorSign> other_error(const Lines& lines) {
  const bool is_in_code =
      has_any(lines.lowered,
              "error[e|syntaxerror|typeerror|nameerror|referenceerror|compilation failed") &&
      !contains(lines.lowered, "/node_modules/");
  const bool is_everyday =
      has_any(lines.lowered, "no changes added|nothing to commit|could not apply|merge conflict");
  const bool passes_by_itself =
      has_any(lines.lowered, "bad gateway|service unavailable|gateway time|rate limit|econnreset");
  if (is_assertion(lines.lowered) || is_in_code || is_everyday || passes_by_itself)
    return std::nullopt;
  const Views all = split_lines(lines.printed);
  for (const std::string_view line : all) {
    const std::string lowered = lower_ascii(line);
    if (is_finding(line) && !has_any(lowered, "' not found| requires ")) return std::nullopt;
    const bool is_summary = has_any(
        lowered,
        ": *** |exit status|exit code|exited with|task failed|failed in |build fail|===|___|"
        "complete log|failed to push some|some errors|elifecycle|failed, |for task '|of task '|"
        "--- fail|failed  tests");
    const bool complains =
        has_any(lowered,
                "error|fatal|fail|cannot|can't|could not|unable|missing|not |no |invalid|"
                "require|exception|panic|refus|denied|out of date|stale|outdated|expired");
    if (is_summary || (!complains && all.size() > 1)) continue;
    const std::string redacted = redact(line);
    const std::string steady = steady_words(redacted);
    // Each layer that passes an error on puts its own words in front.
    constexpr std::ptrdiff_t k_words_kept = 8;
    const Views words = split(steady);
    if (words.size() < 3) continue;
    return sign_of(
        "", redacted,
        join(Views(words.end() - std::min(std::ssize(words), k_words_kept), words.end()), " "));
  }
  return std::nullopt;
}

}  // namespace

std::optional<ErrorSign> read_error(std::string_view output) {
  const Lines lines = telling_lines(output);
  auto known = known_error(lines);
  return known ? known : other_error(lines);
}

bool was_not_run(std::string_view output) {
  return has_any(head_of(output, 200),
                 "<tool_use_error>|The user doesn't want|Permission to use|hook error|belay:|"
                 "rejected by user|requires approval");
}

bool may_hold_error(std::string_view output) {
  return has_any(tail_of(output, 2000),
                 "rror:|ERR|FATAL|fatal|not found|denied|refused|annot |ould not|in use|No such|"
                 "No module|not set|xception|missing|does not exist|npm error|error ");
}

}  // namespace belay::fixes
