// Pushes that destroy what is on the remote.
#include <array>

#include "rules/builtin.hpp"
#include "rules/git_options.hpp"
#include "rules/line_history.hpp"
#include "rules/listing.hpp"

namespace belay {
namespace {

using shell::Options;
using shell::Word;

std::optional<Options> real_push(const CommandInLine& at) {
  auto push = git_options(
      at.command, "push",
      {.with_value = "-o --push-option --repo --receive-pack --exec",
       .without_value = "--force --force-with-lease --force-if-includes --follow-tags --mirror "
                        "--delete --dry-run --prune --progress --porcelain --no-dry-run"});
  return push && push->has("-n --dry-run") && !push->has("--no-dry-run") ? std::nullopt : push;
}

bool has_refspec_starting(const Options& push, char mark) {
  return std::any_of(push.operands().begin(), push.operands().end(), [&](const Word& word) {
    return word.text.size() > 1 && word.text[0] == mark;
  });
}

BuiltinMatch forces_push(const CommandInLine& at) {
  const auto push = real_push(at);
  // Some git versions reject the two prefixes as ambiguous, and others take them for `--force`.
  return push && (push->has("-f --force --forc --for") || has_refspec_starting(*push, '+'));
}

BuiltinMatch mirrors_push(const CommandInLine& at) {
  const auto push = real_push(at);
  return push && push->has("--mirror --prune");
}

/// Whether each of `branches` is a topic branch of `remote` whose commits another branch has.
bool are_merged_branches(const CommandInLine& at, const std::string& remote,
                         const Strings& branches) {
  const Repository repository = open_repository(at, at.command);
  const std::string prefix = "refs/remotes/" + remote + "/";
  const auto refs = repository.git({"for-each-ref", "--format=%(refname) %(symref)", prefix});
  if (!refs) return false;
  Strings other_refs = {"--not"};
  for (const std::string& branch : branches) other_refs.push_back("--exclude=" + branch);
  other_refs.insert(other_refs.end(), {"--branches", "--exclude=*/HEAD"});
  for (const std::string& branch : branches) other_refs.push_back("--exclude=*/" + branch);
  other_refs.emplace_back("--remotes");

  Strings tips;
  for (const std::string& branch : branches) {
    const std::string ref = prefix + branch;
    const bool is_default = contains(*refs, " " + ref + "\n");
    if (is_default || is_listed(branch, "main master develop trunk") ||
        !contains(*refs, ref + " \n"))
      return false;
    if (!was_merged_by_line(at, branch)) tips.push_back(ref);
  }
  const auto has_own_commits = [&](Strings arguments) {
    arguments.insert(arguments.end(), other_refs.begin(), other_refs.end());
    return repository.lists_commits(std::move(arguments));
  };
  return tips.empty() || !has_own_commits(tips) ||
         std::ranges::all_of(tips, [&](const std::string& tip) {
           return !has_own_commits({tip}) || repository.was_merged_by_content(tip, false);
         });
}

BuiltinMatch deletes_by_push(const CommandInLine& at) {
  const auto push = real_push(at);
  if (!push || !(push->has("-d --delete") || has_refspec_starting(*push, ':'))) return false;
  const shell::Words& words = push->operands();
  if (words.size() < 2 || !words[0].known) return true;
  const auto refspecs = resolve_words(at, std::span(words).subspan(1));
  if (!refspecs) return true;
  Strings branches;
  for (std::string_view refspec : *refspecs) {
    if (refspec.starts_with(':')) {
      refspec.remove_prefix(1);
    } else if (!push->has("-d --delete")) {
      continue;
    }
    branches.emplace_back(after_prefix(refspec, "refs/heads/").value_or(refspec));
  }
  return !are_merged_branches(at, words[0].text, branches);
}

constexpr std::array k_rules = {
    BuiltinRule{
        "force-push", "overwrites the remote's history", "git push --force-with-lease", forces_push,
        "git push -uf origin main\ngit push origin +main\ngit push --forc\ngit push "
        "--force-with-lease --force\nuv "
        "run --with x git push -f",
        "git push --force-with-lease\ngit push -n -f\ngit push --force-w\ngit push -o -f\ngit push "
        "origin fix-force"},
    BuiltinRule{"mirror-push", "deletes every remote branch that is not here",
                "push the branches by name", mirrors_push,
                "git push --mirr backup\ngit push --prune --all",
                "git push --all\ngit push --mirror --dry-run\ngit fetch --prune"},
    BuiltinRule{"delete-push", "deletes a remote tag, or a remote branch that is not merged",
                "leave that to the user", deletes_by_push,
                "git push origin :main\ngit push -d origin v1",
                "git push origin a:b\ngit push origin :"},
};

}  // namespace

std::span<const BuiltinRule> push_rules() {
  return k_rules;
}

}  // namespace belay
