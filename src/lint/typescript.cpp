#include "lint/typescript.hpp"

#include <set>

#include "lint/syntax.hpp"
#include "util/files.hpp"
#include "util/json_view.hpp"
#include "util/paths.hpp"

namespace belay::lint {
namespace {

/// Returns the configuration files to check, without those that only list references.
Strings find_projects(const std::string& directory) {
  Strings configs = {directory + "/tsconfig.json"};
  Strings projects;
  for (std::size_t i = 0; i < configs.size(); ++i) {
    const std::string config = configs[i];
    const std::string json = as_strict_json(std::string(without_bom(read_or_empty(config))));
    const JsonView root(trim(json));
    const auto references = root["references"].items();
    for (const JsonView reference : references) {
      std::string path = resolve_links(path_from(parent_of(config), reference["path"].text()));
      if (is_folder(path)) path += "/tsconfig.json";
      if (is_within(path, directory) && exists(path) && !is_in(path, configs))
        configs.push_back(path);
    }
    const bool is_solution = !references.empty() && root["files"].is_array() &&
                             root["files"].items().empty() && root["include"].items().empty() &&
                             !root["extends"].exists();
    if (!is_solution) projects.push_back(config);
  }
  return projects;
}

}  // namespace

Result<Finished> run_tsc(const Job& job, RunOptions options) {
  const Time time_limit = options.time_limit;
  const Stopwatch stopwatch;
  Finished merged;
  std::set<std::string, std::less<>> earlier_lines;
  for (const std::string& project : find_projects(job.process.folder)) {
    Process process = job.process;
    process.argv.insert(process.argv.end(),
                        {"--project", project, "--tsBuildInfoFile",
                         fmt::format("{}/cache/{}.tsbuildinfo", job.home, fingerprint(project))});
    options.time_limit = std::max<Time>(time_limit - stopwatch.milliseconds(), 1);
    auto finished = run(process, options);
    if (!finished || finished->timed_out) return finished;
    merged.status = std::max(merged.status, finished->status);
    // A file that belongs to two projects is reported by both.
    const Views lines = split_lines(finished->output);
    for (const std::string_view line : lines) {
      if (!earlier_lines.contains(line)) append_part(merged.output, line);
    }
    for (const std::string_view line : lines) earlier_lines.emplace(line);
  }
  return merged;
}

}  // namespace belay::lint
