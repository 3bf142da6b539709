#include "lint/jobs.hpp"

#include "lint/compile_commands.hpp"
#include "state/locations.hpp"
#include "util/files.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay::lint {
namespace {

constexpr std::string_view k_foreign_folders = "node_modules __pycache__ target venv site-packages";
/// A changed setting or dependency changes the findings too.
constexpr std::string_view k_settings_extensions = "json toml ini cfg mod lock";
constexpr std::size_t k_max_stamped_entries = 50'000;

/// A script with no extension counts as `sh` if its first line says so.
std::string type_of(const std::string& file) {
  if (std::string extension = extension_of(file); !extension.empty()) return extension;
  const std::string text = read_or_empty(file);
  if (!text.starts_with("#!")) return {};
  for (const auto word : split(std::string_view(text).substr(0, text.find('\n')), "/ \r")) {
    if (is_listed(word, "sh bash dash ksh")) return "sh";
  }
  return {};
}

/// From the file's own up to the project's top.
Strings folders_above(const Project& project, const std::string& file) {
  Strings folders = {parent_of(file)};
  while (folders.back() != project.root && folders.back() != "/")
    folders.push_back(parent_of(folders.back()));
  return folders;
}

std::string first_holding(const Strings& folders, std::string_view names) {
  for (const std::string& folder : folders) {
    for (const auto name : split(names)) {
      if (exists(path_from(folder, name))) return folder;
    }
  }
  return {};
}

bool is_projects_own(const Project& project, const std::string& path) {
  return is_within(path, project.root) || is_within(resolve_links(path), project.root);
}

/// A script that the user names by its path, or a shell script on PATH that is no version manager's
/// stand-in for another program.
bool is_users_script(std::string_view name, const std::string& program) {
  if (contains(name, "/")) return read_or_empty(program).starts_with("#!");
  return type_of(program) == "sh" && name_of(parent_of(program)) != "shims";
}

class JobFinder {
 public:
  JobFinder(const Config& config, const Project& project, const std::string& file)
      : config_(config),
        project_(project),
        file_(file),
        folders_(folders_above(project, file)),
        package_(nearest_package(project, file)) {}

  [[nodiscard]] std::optional<Job> built_in(const Tool& tool) const {
    if (is_in(tool.name, config_.lint.skip) || (tool.needs_allowing && !config_.repository_allowed))
      return std::nullopt;
    if (is_listed(tool.name, "mypy pyright") && tool.name != python_checker()) return std::nullopt;
    Job job{&tool, tool.reach,    std::string(tool.name),
            file_, project_.root, {.folder = folder_for(tool)}};
    if (job.process.folder.empty()) return std::nullopt;
    if (tool.kind == Kind::compiler) {
      auto process = syntax_only_command(folders_, file_);
      if (!process) return std::nullopt;
      job.process = std::move(*process);
    } else if (tool.kind != Kind::syntax) {
      for (const auto word : split(tool.command)) job.process.argv.emplace_back(word);
      job.process.argv[0] = locate(job.process.argv[0]);
      if (job.process.argv[0].empty()) return std::nullopt;
    }
    return completed(std::move(job));
  }

  [[nodiscard]] std::optional<Job> custom(const LintTool& entry) const {
    if (entry.run.empty() || (!config_.repository_allowed && reaches_project_code(entry.run)))
      return std::nullopt;
    const bool takes_file = contains(join(entry.run, " "), "{file}");
    Job job{&k_custom_tool,
            takes_file ? Reach::file : Reach::package,
            std::string(name_of(entry.run[0])),
            file_,
            project_.root,
            {entry.run, package_},
            entry.files};
    // One that is missing keeps its name, so that the run fails and the user hears of it.
    if (std::string program = locate(entry.run[0]); !program.empty())
      job.process.argv[0] = std::move(program);
    return completed(std::move(job));
  }

 private:
  [[nodiscard]] Job completed(Job job) const {
    const std::string identity =
        job.tool->kind == Kind::custom ? join(job.process.argv, "\n") : job.name;
    job.home = fmt::format("{}/lint/tools/{}", state_folder(),
                           fingerprint(identity + "\n" + job.process.folder));
    // The file's path is absolute, so no program takes it for a flag.
    for (std::string& word : job.process.argv)
      word = replace_all(replace_all(word, "{cache}", job.home + "/cache"), "{file}", file_);
    job.process.environment = {{"NO_COLOR", "1"},         {"FORCE_COLOR", ""},
                               {"CLICOLOR_FORCE", ""},    {"PYTHONDONTWRITEBYTECODE", "1"},
                               {"RUFF_NO_CACHE", "true"}, {"MYPY_CACHE_DIR", job.home + "/cache"}};
    for (const auto setting : split(job.tool->environment)) {
      const std::size_t equals = setting.find('=');
      job.process.environment.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
    }
    return job;
  }

  [[nodiscard]] std::string folder_for(const Tool& tool) const {
    // It looks for its settings from where it runs.
    if (tool.name == "shellcheck") return folders_.front();
    if (tool.markers.empty()) return package_;
    if (tool.kind != Kind::cargo) return first_holding(folders_, tool.markers);
    // Cargo names files from the top of the workspace.
    for (const std::string& folder : folders_) {
      if (contains(read_or_empty(folder + "/Cargo.toml"), "[workspace")) return folder;
    }
    return first_holding(folders_, tool.markers);
  }

  /// The project's own copy first. Empty if there is none that may run.
  [[nodiscard]] std::string locate(const std::string& name) const {
    const bool is_path = contains(name, "/");
    for (const std::string& folder : config_.repository_allowed ? folders_ : Strings()) {
      for (const auto place : split(is_path ? "." : "node_modules/.bin .venv/bin venv/bin")) {
        if (auto found = find_program(user_path_from(path_from(folder, place), name)))
          return *found;
      }
    }
    const auto found = find_program(is_path ? user_path_from(package_, name) : name);
    return found && (config_.repository_allowed || !is_projects_own(project_, *found)) ? *found
                                                                                       : "";
  }

  [[nodiscard]] std::string_view python_checker() const {
    const bool prefers_pyright =
        !first_holding(folders_, "pyrightconfig.json").empty() ||
        contains(read_or_empty(package_ + "/pyproject.toml"), "[tool.pyright");
    const auto is_usable = [&](const std::string& name) {
      return !is_in(name, config_.lint.skip) && !locate(name).empty();
    };
    return (prefers_pyright && is_usable("pyright")) || !is_usable("mypy") ? "pyright" : "mypy";
  }

  [[nodiscard]] bool reaches_project_code(const Strings& run) const {
    const std::string program = locate(run[0]);
    if (loads_project_code(name_of(run[0])) || program.empty()) return true;
    // No list can name every linter that has plugins, so an unknown one is taken to have them.
    if (!only_reads(name_of(run[0])) && !is_users_script(run[0], program)) return true;
    return std::any_of(run.begin() + 1, run.end(), [&](const std::string& argument) {
      const Views words = split(argument, " =;&|\"'");
      return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
        const std::string path = path_from(package_, word);
        return loads_project_code(word) ||
               (exists(path) && !is_folder(path) && is_projects_own(project_, path));
      });
    });
  }

  const Config& config_;
  const Project& project_;
  const std::string& file_;
  Strings folders_;
  std::string package_;
};

}  // namespace

std::string Job::id() const {
  return fingerprint(home + (reach == Reach::package ? glob : file));
}

std::string Job::stamp() const {
  if (reach != Reach::package) return fingerprint(read_or_empty(file));
  std::string listing;
  Strings paths = list_folder(process.folder);
  for (std::size_t i = 0; i < paths.size() && i < k_max_stamped_entries; ++i) {
    const std::string path = paths[i];
    if (name_of(path).starts_with('.') || is_listed(name_of(path), k_foreign_folders)) continue;
    const auto info = file_info(path);
    if (!info) continue;
    if (info->is_folder) {
      if (resolve_links(path) != path) continue;
      for (std::string& entry : list_folder(path)) paths.push_back(std::move(entry));
    } else if (is_listed(extension_of(path), k_settings_extensions) ||
               (glob.empty() ? is_listed(extension_of(path), tool->extensions)
                             : glob_matches(glob, relative_to(path, root)))) {
      listing += fmt::format("{} {} {}\n", path, info->size, info->modified_ns);
    }
  }
  return fingerprint(listing);
}

bool may_have_checker(const Config& config, const Project& project, const std::string& file) {
  if (!is_within(file, project.root)) return false;
  const std::string relative = relative_to(file, project.root);
  for (const auto part : split(relative, "/")) {
    if (is_listed(part, ".git .venv node_modules site-packages")) return false;
  }
  const std::string type = type_of(file);
  const auto tools = built_in_tools();
  return std::any_of(
             tools.begin(), tools.end(),
             [&](const Tool& tool) { return !type.empty() && is_listed(type, tool.extensions); }) ||
         std::any_of(config.lint.tools.begin(), config.lint.tools.end(),
                     [&](const LintTool& entry) { return glob_matches(entry.files, relative); });
}

std::vector<Job> jobs_for(const Config& config, const Project& project, const std::string& file) {
  const JobFinder finder(config, project, file);
  std::vector<Job> jobs;
  Strings replaced;
  for (const LintTool& entry : config.lint.tools) {
    auto job = glob_matches(entry.files, relative_to(file, project.root)) ? finder.custom(entry)
                                                                          : std::nullopt;
    if (job) replaced.push_back(jobs.emplace_back(std::move(*job)).name);
  }
  const std::string type = type_of(file);
  for (const Tool& tool : built_in_tools()) {
    if (type.empty() || !is_listed(type, tool.extensions) || is_in(tool.name, replaced)) continue;
    if (auto job = finder.built_in(tool)) jobs.push_back(std::move(*job));
  }
  return jobs;
}

}  // namespace belay::lint
