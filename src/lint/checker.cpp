#include "lint/checker.hpp"

#include "lint/cargo.hpp"
#include "lint/comparison.hpp"
#include "lint/output.hpp"
#include "lint/syntax.hpp"
#include "lint/typescript.hpp"
#include "state/redact.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::lint {
namespace {

constexpr std::size_t k_max_findings = 10'000;
constexpr std::size_t k_max_message_bytes = 240;

bool mypy_knows_its_files(const std::string& folder) {
  for (const auto name : split("mypy.ini .mypy.ini pyproject.toml setup.cfg")) {
    bool is_mypys = false;
    const std::string text = read_or_empty(path_from(folder, name));
    for (const std::string_view line : split_lines(text)) {
      if (line.starts_with('[')) is_mypys = is_listed(trim(line), "[mypy] [tool.mypy]");
      const Views words = split(line, " =");
      if (is_mypys && !words.empty() && is_listed(words[0], "files packages modules")) return true;
    }
  }
  return false;
}

Result<Finished> run_mypy(Process process, const RunOptions& options) {
  if (!mypy_knows_its_files(process.folder)) process.argv.emplace_back(".");
  auto finished = run(process, options);
  if (!finished || !contains(finished->output, "explicit-package-bases")) return finished;
  // Two files have one module name, as every conftest.py does.
  process.argv.emplace_back("--explicit-package-bases");
  process.environment.emplace_back("MYPYPATH", "src");
  return run(process, options);
}

Result<Finished> run_program(const Job& job, const std::string& text, Time time_limit) {
  RunOptions options{.time_limit = time_limit, .max_output = 16 * k_mebibyte};
  if (job.tool->kind == Kind::mypy) return run_mypy(job.process, options);
  if (job.tool->kind == Kind::cargo) return run_cargo(job, options);
  if (job.tool->kind == Kind::tsc) return run_tsc(job, options);
  if (job.reach != Reach::text) return run(job.process, options);
  options.input_file = job.home + "/input";
  auto finished = write_atomically(options.input_file, text).and_then([&] {
    return run(job.process, options);
  });
  std::ignore = remove_path(options.input_file);
  return finished;
}

void note_sources(const Job& job, const std::string& text, Findings& findings) {
  std::string file;
  std::string content;
  Views lines;
  for (Finding& finding : findings) {
    if (finding.file != file) {
      file = finding.file;
      content = file == job.file ? text : read_or_empty(file);
      lines = split_lines(content);
    }
    finding.message = redacted_excerpt(finding.message, k_max_message_bytes);
    if (finding.line > 0 && finding.line <= std::ssize(lines))
      finding.source = line_print(lines[finding.line - 1]);
  }
}

}  // namespace

Result<Findings> run_checker(const Job& job, const std::string& text, Time time_limit) {
  Result<Findings> findings =
      job.tool->kind == Kind::syntax
          ? check_syntax(job.file, text)
          : run_program(job, text, time_limit).and_then([&](const Finished& finished) {
              return read_findings(job, finished);
            });
  if (!findings) return findings;
  if (findings->size() > k_max_findings)
    return fail("it has more than {} findings", k_max_findings);
  note_sources(job, text, *findings);
  return findings;
}

}  // namespace belay::lint
