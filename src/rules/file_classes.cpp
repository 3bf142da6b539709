#include "rules/file_classes.hpp"

#include "rules/scope.hpp"
#include "util/environment.hpp"
#include "util/file.hpp"
#include "util/file_status.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::string_view k_ambiguous_output_names = "build dist out target obj coverage";

bool has_build_marker(const std::string& directory) {
  return exists(directory + "/CACHEDIR.TAG") || exists(directory + "/CMakeCache.txt") ||
         exists(directory + "/pyvenv.cfg");
}

bool is_package_manifest(const DirectoryEntry& entry) {
  return is_listed(entry.name,
                   "package.json deno.json Cargo.toml go.mod pyproject.toml setup.py setup.cfg "
                   "pom.xml build.gradle build.gradle.kts build.sbt CMakeLists.txt Makefile "
                   "meson.build mix.exs Package.swift pubspec.yaml composer.json Gemfile") ||
         is_listed(extension_of(entry.name), "csproj fsproj vcxproj xcodeproj cabal");
}

}  // namespace

bool is_tool_directory_name(std::string_view name) {
  return name.ends_with(".egg-info") || name.ends_with(".dSYM") ||
         is_listed(name,
                   "node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis "
                   ".tox .nox .venv "
                   ".next .nuxt .turbo .vite .svelte-kit .parcel-cache .astro .docusaurus .angular "
                   ".nyc_output .dart_tool .zig-cache CMakeFiles DerivedData htmlcov "
                   "playwright-report test-results");
}

bool is_build_directory(const std::string& path) {
  const std::string_view name = name_of(path);
  return is_tool_directory_name(name) || name.starts_with("cmake-build-") ||
         is_listed(name, k_ambiguous_output_names) ||
         is_listed(name, "_build .build venv .cache .gradle _site") || has_build_marker(path);
}

bool may_be_source_directory(const std::string& path, const std::string& root) {
  const std::string parent = parent_of(path);
  return is_listed(name_of(path), k_ambiguous_output_names) && parent != root &&
         !has_build_marker(path) &&
         std::ranges::none_of(read_directory(parent), is_package_manifest);
}

bool is_dependency_directory_name(std::string_view name) {
  return is_listed(name, "vendor deps _deps Pods Carthage bower_components site-packages");
}

bool is_build_file(const std::string& path) {
  if (is_listed(name_of(path),
                ".DS_Store Thumbs.db .coverage .eslintcache a.out nohup.out coverage.out") ||
      is_listed(
          extension_of(path),
          "o a so dylib dll exe pyc pyo class gcda gcno profraw tsbuildinfo log tmp pid orig rej"))
    return true;
  const auto file = File::open_to_read(path);
  const std::string magic = file && *file ? (*file)->read_at(0, 4) : "";
  return magic == "\177ELF" || magic == "\xcf\xfa\xed\xfe";
}

bool is_local_data_name(std::string_view name) {
  const std::string lower = lower_ascii(name);
  if (is_listed(extension_of(lower), "example sample template")) return false;
  return lower.starts_with(".env") || lower.starts_with("id_") || contains(lower, "secret") ||
         contains(lower, "credential") || contains(lower, ".tfstate") ||
         is_in("local", split(lower, "._-")) ||
         is_listed(lower,
                   ".npmrc .netrc .pypirc .dev.vars data uploads backup backups notes private") ||
         is_listed(extension_of(lower),
                   "env pem key p12 pfx jks keystore tfvars db sqlite sqlite3");
}

bool is_in_user_cache(const std::string& path) {
  const std::string home = home_folder();
  if (home.empty() || is_within(home, path)) return false;
  const std::string_view configured = env("XDG_CACHE_HOME");
  if (configured.starts_with('/') && !is_within(home, resolve_links(configured)) &&
      is_within(path, resolve_links(configured)))
    return true;
  return std::ranges::any_of(
      split(".cache Library/Caches Library/Developer/Xcode/DerivedData .npm/_cacache .npm/_npx "
            ".npm/_logs .pnpm-store .local/share/pnpm/store .yarn/berry/cache .bun/install/cache "
            ".cargo/registry .cargo/git .gradle/caches .m2/repository .ivy2/cache .nuget/packages "
            "go/pkg/mod .ccache .node-gyp .pub-cache"),
      [&](std::string_view directory) { return is_within(path, path_from(home, directory)); });
}

}  // namespace belay
