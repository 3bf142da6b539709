#include "rules/ref_updates.hpp"

#include <fmt/core.h>

#include <tuple>

#include "rules/git_options.hpp"

namespace belay {
namespace {

using shell::Options;
using shell::Word;
using shell::Words;

constexpr shell::OptionSyntax k_sync_syntax{.with_value = "-b -s --branch --source"};

Word get_start_point(const Options& options, std::size_t index) {
  return index < options.operands().size() ? options.operands()[index] : Word{"HEAD"};
}

std::optional<RefUpdate> get_branch_update(const Options& branch) {
  const Words& words = branch.operands();
  const bool is_forced = branch.has("-f --force -D -M -C");
  if (words.empty() || branch.has("-r --remotes")) return std::nullopt;
  if (branch.has("-D -d --delete")) return RefUpdate{.names = words, .is_forced = is_forced};
  if (branch.has("-M -C -m -c --move --copy"))
    return RefUpdate{.names = {words.back()},
                     .new_tip = words.size() > 1 ? words[0] : Word{"HEAD"},
                     .is_forced = is_forced,
                     .is_rename = branch.has("-M -m --move")};
  if (!is_forced && !branch.has_only("-q --quiet -t --track --no-track")) return std::nullopt;
  return RefUpdate{{words[0]}, get_start_point(branch, 1), is_forced};
}

std::optional<RefUpdate> get_tag_update(const Options& tag) {
  if (tag.operands().empty()) return std::nullopt;
  RefUpdate update{.names = tag.operands(), .is_forced = false, .prefix = "refs/tags/"};
  if (tag.has("-d --delete")) return update;
  if (!tag.has_only("-f --force -a --annotate -s --sign -m --message -F --file"))
    return std::nullopt;
  update.names.resize(1);
  update.new_tip = get_start_point(tag, 1);
  return update;
}

/// A forced refspec such as `+main:local` resets a branch. The remote-tracking branch stands in for
/// the commit that the fetch will bring.
std::optional<RefUpdate> get_fetch_update(const Options& fetch) {
  for (const Word& word : fetch.operands()) {
    const Views sides = split(word.text, "+:");
    if (&word == fetch.operands().data() || sides.size() != 2 ||
        !(word.text.starts_with('+') || fetch.has("-f --force")))
      continue;
    const std::string remote = get_operand(fetch, 0);
    return RefUpdate{
        {{std::string(after_prefix(sides[1], k_branch_prefix).value_or(sides[1])), word.known}},
        Word{fmt::format("{}{}", remote == "." ? "" : remote + "/", sides[0])}};
  }
  return std::nullopt;
}

std::optional<RefUpdate> get_plumbing_update(const Options& update) {
  const Words& words = update.operands();
  if (words.empty()) return std::nullopt;
  const bool is_head = words[0].text == "HEAD";
  if (!is_head && !words[0].text.starts_with(k_branch_prefix)) return std::nullopt;
  return RefUpdate{{words[0].from(is_head ? 0 : k_branch_prefix.size())},
                   update.has("-d") || words.size() < 2 ? std::nullopt : std::optional(words[1])};
}

}  // namespace

bool is_forced_local_sync(const shell::Command& command) {
  if (command.program != "gh") return false;
  const Options options(command.arguments, k_sync_syntax);
  return get_texts(options.operands()) == Strings{"repo", "sync"} && options.has("--force");
}

std::optional<RefUpdate> get_ref_update(const shell::Command& command) {
  if (is_forced_local_sync(command)) {
    const auto branch = Options(command.arguments, k_sync_syntax).value("-b --branch");
    return RefUpdate{branch ? Words{*branch} : Words{{"main"}, {"master"}}, Word{.known = false}};
  }
  if (command.program != "git") return std::nullopt;
  if (const auto branch =
          git_options(command, "branch",
                      {.without_value = "--delete --force --format --remotes --move --copy"}))
    return get_branch_update(*branch);
  if (const auto tag = git_options(command, "tag", {.with_value = "-m --message -F --file"}))
    return get_tag_update(*tag);
  if (const auto fetch =
          git_options(command, "fetch", {.with_value = "--depth", .without_value = "--force"}))
    return get_fetch_update(*fetch);
  if (const auto update = git_options(command, "update-ref", {.with_value = "-m"}))
    return get_plumbing_update(*update);
  // The subcommand, its flags that name a branch, those that reset it, and the start point's index.
  for (const auto& [subcommand, flags, forcing_flags, index] :
       {std::tuple("checkout", "-b -B", "-B", 0U),
        {"switch", "-c -C --create --force-create", "-C --force-create", 0U},
        {"worktree", "-b -B", "-B", 2U}}) {
    const auto options =
        git_options(command, subcommand, {.with_value = flags, .without_value = "--force"});
    if (const auto name = options ? options->value(flags) : std::nullopt)
      return RefUpdate{.names = {*name},
                       .new_tip = get_start_point(*options, index),
                       .is_forced = options->has(forcing_flags),
                       .switches = index == 0};
  }
  return std::nullopt;
}

}  // namespace belay
