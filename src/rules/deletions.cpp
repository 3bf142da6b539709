#include "rules/deletions.hpp"

#include "rules/git_options.hpp"
#include "rules/listing.hpp"
#include "util/file_status.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using shell::Command;
using shell::Options;
using shell::Word;

/// These delete recursively, and expand quoted patterns themselves.
constexpr std::string_view k_node_delete_programs = "rimraf del del-cli";
constexpr std::string_view k_cloud_programs = "rclone aws gsutil gcloud";

std::vector<DeleteOperand> get_rm_operands(const Command& command) {
  const Options options(
      command.arguments,
      {.with_value = command.program == "shred" ? "-n -s --iterations --size" : "",
       .without_value = "--recursive"});
  if (options.has("--help --version")) return {};
  const bool is_node_program = is_listed(command.program, k_node_delete_programs);
  if (command.program.starts_with("del") && options.has("-d --dry-run")) return {};
  std::vector<DeleteOperand> operands;
  for (Word word : options.operands()) {
    word.has_glob = word.has_glob || (is_node_program && contains(word.text, "*"));
    operands.push_back({std::move(word), is_node_program || options.has("-r -R --recursive")});
  }
  return operands;
}

std::vector<DeleteOperand> get_cmake_operands(const Command& command) {
  const Options options(command.arguments, {.with_value = "-E"});
  const std::string action = options.value("-E").value_or(Word()).text;
  if (!is_listed(action, "rm remove remove_directory")) return {};
  std::vector<DeleteOperand> operands;
  for (const Word& word : options.operands())
    operands.push_back({word, action == "remove_directory" || options.has("-r -R")});
  return operands;
}

bool has_same_content(const std::string& left, const std::string& right) {
  const auto left_content = read_file(left, 16 * k_mebibyte);
  const auto right_content = read_file(right, 16 * k_mebibyte);
  return left_content && right_content && *left_content == *right_content;
}

/// `host:path`, `s3://bucket`.
bool is_remote_path(const Word& word) {
  const std::string_view prefix = word.known_prefix();
  return prefix.find(':') < prefix.find('/');
}

/// The directory `mirror` loses each file that is not `excluded` and that `source` lacks.
DeleteOperand make_mirror_operand(const Command& command, const Word& source, Word mirror,
                                  const Strings& excluded, bool is_filtered) {
  const std::string root = resolve_links(shell::path_of(mirror, command.folder));
  const std::string origin = shell::path_of(source, command.folder);
  const auto selects = [=](const std::string& path) {
    const std::string relative = relative_to(path, root);
    return std::ranges::none_of(
               excluded,
               [&](const std::string& pattern) { return glob_matches(pattern, relative); }) &&
           (origin.empty() || !has_same_content(path, path_from(origin, relative)));
  };
  return {.word = std::move(mirror),
          .is_recursive = true,
          .selects = selects,
          .is_filtered = is_filtered};
}

/// `rclone sync`, `aws s3 sync --delete` and the like, with a local destination.
std::vector<DeleteOperand> get_cloud_operands(const Command& command) {
  const Options options(command.arguments,
                        {.with_value = "--exclude --include --filter --exclude-from --filter-from "
                                       "--config --log-file --backup-dir --profile --region "
                                       "--endpoint-url --transfers --checkers"});
  const shell::Words& words = options.operands();
  const auto action = std::ranges::find_if(
      words, [](const Word& word) { return is_listed(word.text, "sync rsync purge delete"); });
  const bool is_rclone = command.program == "rclone";
  if (words.end() - action < 2 || options.has("-n --dry-run --dryrun --backup-dir --help") ||
      !(is_rclone || options.has("--delete -d --delete-unmatched-destination-objects")))
    return {};
  const bool is_filtered = options.has("--exclude --include --filter --exclude-from --filter-from");
  if (is_listed(action->text, "purge delete")) {
    if (!is_rclone || is_remote_path(action[1])) return {};
    return {{.word = action[1], .is_recursive = true, .is_filtered = is_filtered}};
  }
  // The value of an unknown option is among the operands, so each after the source is judged.
  auto source = action + 1;
  for (auto word = source; word != words.end(); ++word) {
    if (is_remote_path(*word)) source = word;
  }
  const Strings excluded = options.has("--include --delete-excluded")
                               ? Strings()
                               : get_texts(options.values("--exclude"));
  std::vector<DeleteOperand> operands;
  for (Word mirror : std::span(source + 1, words.end())) {
    mirror.append({"/"});
    operands.push_back(make_mirror_operand(command, *source, mirror, excluded, is_filtered));
  }
  return operands;
}

std::vector<DeleteOperand> get_rsync_operands(const Command& command) {
  const Options options(
      command.arguments,
      {.with_value = "-e -f -T --rsh --exclude --include --filter --exclude-from --include-from "
                     "--files-from --chmod --chown --backup-dir --link-dest --rsync-path"});
  const shell::Words& words = options.operands();
  if (words.size() < 2 || options.has("-n --dry-run --list-only -b --backup") ||
      !options.has("--del --delete --delete-after --delete-before --delete-during --delete-delay "
                   "--delete-excluded"))
    return {};
  const Word& destination = words.back();
  if (is_remote_path(destination)) return {};
  const Strings excluded =
      options.has("--delete-excluded") ? Strings() : get_texts(options.values("--exclude"));
  std::vector<DeleteOperand> operands;
  for (const Word& source : std::span(words).first(words.size() - 1)) {
    // With a trailing slash, the source's contents replace the destination's.
    Word mirror = destination;
    const bool copies_contents = source.text.ends_with('/') || name_of(source.text) == ".";
    mirror.append({"/"});
    if (!copies_contents)
      mirror.append({std::string(name_of(source.text)), source.known, source.has_glob});
    operands.push_back(make_mirror_operand(command, source, std::move(mirror), excluded,
                                           options.has("-f --exclude --filter --exclude-from")));
  }
  return operands;
}

/// Everything below the fixed directories of `pattern` that the rest of it matches.
Deletion make_pattern_deletion(const std::string& directory, const std::string& pattern) {
  const std::size_t fixed_size = pattern.rfind('/', pattern.find_first_of("*?[")) + 1;
  const std::string root = resolve_deleted_path(directory, pattern.substr(0, fixed_size));
  return {.path = root,
          .selects = [root, glob = "/" + pattern.substr(fixed_size)](const std::string& path) {
            return glob_matches(glob, relative_to(path, root));
          }};
}

/// The pattern of every name that the unknown `word` could be.
std::string make_pattern(const Word& word) {
  const std::string_view prefix = word.known_prefix();
  const std::string_view suffix = word.known_suffix();
  if (!prefix.empty() && !prefix.ends_with('/')) return fmt::format("{}*{}", prefix, suffix);
  return fmt::format("{}**{}{}", prefix, suffix.starts_with('/') ? "" : "/*", suffix);
}

/// The lines of the file in `xargs rm < FILE` or `while read name; do ...; done < FILE`.
std::optional<Strings> read_redirected_names(const CommandInLine& at, const Word& word) {
  if (word.producer || word.known_bytes + word.known_suffix_bytes > 0) return std::nullopt;
  const auto earlier = at.get_earlier();
  const bool reads_input =
      is_in("xargs", at.command.wrappers) || (!earlier.empty() && earlier.back().program == "read");
  for (const shell::Redirect& input : at.command.redirects) {
    const auto writes_input = [&](const Command& command) {
      return std::ranges::any_of(command.redirects, [&](const shell::Redirect& output) {
        return output.writes() && output.path == input.path;
      });
    };
    if (!reads_input || input.kind != shell::Redirect::Kind::read ||
        std::ranges::any_of(earlier, writes_input))
      continue;
    if (const auto content = read_file(input.path); content && *content) {
      const Views lines = split(**content, std::string_view("\n\0", 2));
      return Strings(lines.begin(), lines.end());
    }
  }
  return std::nullopt;
}

/// `pip cache dir`, `go env GOCACHE`.
bool prints_cache_directory(const Command& command) {
  return is_listed(command.program, "pip pip3 uv poetry go npm yarn pnpm brew composer") &&
         std::ranges::any_of(command.arguments, [](const Word& word) {
           return contains(lower_ascii(word.text), "cache");
         });
}

/// Whether the line's latest `cd` goes to a variable that the line has checked.
bool follows_checked_cd(const CommandInLine& at) {
  const auto earlier = at.get_earlier();
  const auto change = std::find_if(earlier.rbegin(), earlier.rend(), [](const Command& command) {
    return is_listed(command.program, "cd pushd");
  });
  return change != earlier.rend() && std::ranges::any_of(change->arguments, &Word::is_checked);
}

}  // namespace

bool is_deleting_program(std::string_view program) {
  return is_listed(program, "rm unlink shred srm find rsync cmake") ||
         is_listed(program, k_node_delete_programs) || is_listed(program, k_cloud_programs);
}

std::vector<DeleteOperand> get_delete_operands(const CommandInLine& at) {
  const Command& command = at.command;
  if (!is_deleting_program(command.program)) return {};
  if (command.program == "rsync") return get_rsync_operands(command);
  if (command.program == "cmake") return get_cmake_operands(command);
  if (is_listed(command.program, k_cloud_programs)) return get_cloud_operands(command);
  if (command.program != "find") return get_rm_operands(command);
  if (!is_in(Word{"-delete"}, command.arguments)) return {};
  const auto index = static_cast<shell::CommandIndex>(&command - at.commands.data());
  return {{.word = {.text = "{}", .known = false, .producer = index}}};
}

std::vector<Deletion> expand_operand(const CommandInLine& at, const DeleteOperand& operand) {
  const Word& word = operand.word;
  if (word.text.empty() || word.is_checked) return {};
  std::string directory = at.command.folder;
  // `find -execdir` runs in the directory of each name, and the listing is relative to find's.
  if (directory.empty() && word.producer)
    directory = get_pipeline_source(at, *word.producer).folder;
  if (directory.empty() && !word.known_prefix().starts_with('/')) {
    if (at.has_resolved_parse || follows_checked_cd(at)) return {};
    return {make_pattern_deletion(at.scope.project.root,
                                  "**/" + (word.known ? word.text : make_pattern(word)))};
  }
  if (!word.known && at.has_resolved_parse) return {};
  if (word.known && word.has_glob && contains(word.text, "**"))
    return {make_pattern_deletion(directory, word.text)};

  auto names = resolve_word(at, word);
  if (!names) names = read_redirected_names(at, word);
  std::vector<Deletion> deletions;
  if (!names) {
    const Command& source = word.producer ? get_pipeline_source(at, *word.producer) : at.command;
    if (prints_cache_directory(source)) return {};
    if (source.program != "find") return {make_pattern_deletion(directory, make_pattern(word))};
    for (const Word& root : get_find_roots(source)) {
      if (!root.is_checked && !root.text.empty())
        deletions.push_back(
            make_pattern_deletion(directory, root.known ? root.text + "/**" : make_pattern(root)));
    }
    return deletions;
  }
  for (const std::string& name : *names) {
    Strings matches = word.has_glob ? expand_glob(name, directory) : Strings();
    if (matches.empty()) matches.push_back(name);
    for (const std::string& match : matches) {
      if (!match.empty())
        deletions.push_back({resolve_deleted_path(directory, match), operand.is_recursive,
                             operand.selects, true, word.known && !word.has_glob});
    }
  }
  return deletions;
}

}  // namespace belay
