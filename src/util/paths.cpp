#include "util/paths.hpp"

#include <unistd.h>

#include <array>
#include <climits>

#include "util/environment.hpp"
#include "util/strings.hpp"

namespace belay {
namespace {

void step_into(std::string& path, std::string_view part) {
  if (part == "..") {
    path.resize(path.empty() ? 0 : path.rfind('/'));
  } else if (part != ".") {
    path.append("/").append(part);
  }
}

void follow(std::string& resolved, std::string_view path, int& links_left) {
  if (path.starts_with('/')) resolved.clear();
  for (const std::string_view part : split(path, "/")) {
    step_into(resolved, part);
    std::array<char, PATH_MAX> target;
    const ssize_t size = readlink(resolved.c_str(), target.data(), target.size());
    if (size > 0 && links_left-- > 0) {
      step_into(resolved, "..");
      follow(resolved, {target.data(), static_cast<std::size_t>(size)}, links_left);
    }
  }
}

}  // namespace

std::string path_from(std::string_view base, std::string_view path) {
  std::string normal;
  normal.reserve(base.size() + path.size() + 2);
  for (std::string_view rest : {path.starts_with('/') ? "" : base, path}) {
    while (!rest.empty()) {
      const std::string_view part = rest.substr(0, rest.find('/'));
      if (!part.empty()) step_into(normal, part);
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
  }
  return normal.empty() ? "/" : normal;
}

std::string user_path_from(std::string_view base, std::string_view path) {
  if (path != "~" && !path.starts_with("~/")) return path_from(base, path);
  return path_from(env("HOME"), "." + std::string(path.substr(1)));
}

std::string parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return std::string(path.substr(0, std::max<std::size_t>(slash, 1)));
}

std::string_view name_of(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string extension_of(std::string_view path) {
  const std::string_view name = name_of(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : lower_ascii(name.substr(dot + 1));
}

bool is_within(std::string_view path, std::string_view folder) {
  return !folder.empty() && path.starts_with(folder) &&
         (folder == "/" || path.size() == folder.size() || path[folder.size()] == '/');
}

std::string relative_to(std::string_view path, std::string_view folder) {
  if (path == folder) return ".";
  if (folder == "/" || !is_within(path, folder)) return std::string(path);
  return std::string(path.substr(folder.size() + 1));
}

std::string resolve_links(std::string_view path) {
  std::string resolved;
  int links_left = 40;
  follow(resolved, path, links_left);
  return resolved.empty() ? "/" : resolved;
}

std::string current_folder() {
  std::array<char, PATH_MAX> folder;
  return getcwd(folder.data(), folder.size()) != nullptr ? folder.data() : "/";
}

}  // namespace belay
