#include "lint/output.hpp"

#include "state/redact.hpp"
#include "util/files.hpp"
#include "util/json_view.hpp"
#include "util/paths.hpp"

namespace belay::lint {
namespace {

/// Takes the digits off the start of `text`.
std::int64_t take_number(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return to_integer(digits).value_or(0);
}

/// What follows a line's number, without the column and the punctuation.
std::string message_in(std::string_view rest) {
  while (rest.size() > 1 && (rest[0] == ':' || rest[0] == ',') && is_digit(rest[1])) {
    rest.remove_prefix(1);
    take_number(rest);
  }
  rest.remove_prefix(std::min(rest.find_first_not_of("):- "), rest.size()));
  return replace_all(rest, " [*] ", " ");
}

/// Empty unless it is a file of the project.
std::string file_named(const Job& job, std::string_view name) {
  if (name == "-" || name == "<stdin>") return job.file;
  const std::string path = path_from(job.process.folder, name);
  return is_within(path, job.root) && exists(path) && !is_folder(path) ? path : "";
}

/// `FILE:LINE[:COLUMN]: TEXT`, `FILE(LINE,COLUMN): TEXT` or `FILE:cell N:LINE:COLUMN: TEXT`.
std::optional<Finding> read_line(const Job& job, std::string_view line) {
  line = after_prefix(line, "vet: ").value_or(trim(line));
  for (std::size_t at = line.find_first_of(":("); at != std::string_view::npos;
       at = line.find_first_of(":(", at + 1)) {
    std::string_view rest = line.substr(at + 1);
    const bool is_in_cell = rest.starts_with("cell ");
    if (is_in_cell) rest.remove_prefix(5);
    const std::int64_t number = take_number(rest);
    const std::string file = number > 0 ? file_named(job, line.substr(0, at)) : "";
    if (file.empty()) continue;
    if (is_in_cell) return Finding{file, 0, fmt::format("cell {}: {}", number, message_in(rest))};
    return Finding{file, number, message_in(rest)};
  }
  return std::nullopt;
}

/// It explains a finding, and is not one.
bool is_aside(const Job& job, std::string_view message) {
  if (job.tool->kind == Kind::compiler)
    return !contains(message, "error: ") && !message.starts_with("warning: ");
  return message.empty() || message.starts_with("information: ") ||
         (message.starts_with("note: ") && job.name != "shellcheck");
}

void read_eslint_report(const Job& job, std::string_view json, Findings& findings) {
  for (const JsonView file : JsonView(json).items()) {
    for (const JsonView found : file["messages"].items()) {
      // One with no line says that the file is ignored.
      const auto line = found["line"].integer();
      std::string message = found["message"].text();
      if (found["ruleId"].exists()) message += fmt::format(" [{}]", found["ruleId"].text());
      if (line) findings.push_back({job.file, *line, std::move(message)});
    }
  }
}

/// For a custom tool that names no file: `LINE: TEXT`, or any text with an exit status of 1.
Findings read_loose_lines(const Job& job, const Finished& finished) {
  Findings findings;
  if (finished.status > 1 || contains(finished.output, "Traceback (most recent")) return findings;
  for (const std::string_view line : split(finished.output, "\r\n")) {
    std::string_view rest = line;
    if (const std::int64_t number = take_number(rest); number > 0 && rest.starts_with(':')) {
      findings.push_back({job.file, number, message_in(rest)});
    } else if (finished.status == 1) {
      findings.push_back(
          {job.reach == Reach::package ? job.process.folder : job.file, 0, std::string(line)});
    }
  }
  return findings;
}

}  // namespace

Result<Findings> read_findings(const Job& job, const Finished& finished) {
  if (finished.timed_out) return fail("it was ended at `[lint] time_limit`");
  Findings findings;
  const Views lines = split(finished.output, "\r\n");
  for (const std::string_view line : lines) {
    if (job.tool->kind == Kind::eslint) {
      if (line.starts_with("[{")) read_eslint_report(job, line, findings);
    } else if (auto finding = read_line(job, line); finding && !is_aside(job, finding->message)) {
      findings.push_back(std::move(*finding));
    }
  }
  if (findings.empty() && job.tool->kind == Kind::custom)
    findings = read_loose_lines(job, finished);
  // 126 and above: it could not be started, or a signal ended it.
  if (finished.status == 0 || (!findings.empty() && finished.status < 126)) return findings;
  return fail("it exited with {}: {}", finished.status, redacted_excerpt(finished.output, 200));
}

}  // namespace belay::lint
