#include "rules/lost_commits.hpp"

#include <set>

#include "rules/git_options.hpp"
#include "rules/line_history.hpp"
#include "rules/listing.hpp"
#include "rules/ref_state.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using shell::Command;
using shell::CommandIndex;
using shell::Options;
using shell::Word;
using shell::Words;

constexpr std::size_t k_max_states = 64;

void add_to_head(RefState& state, const Tip& commits) {
  const std::string head = state.get_branch_ref("HEAD");
  state.changed.try_emplace(head, state.get_tip(head)).first->second.merge(commits);
}

void apply_switch(RefState& state, const Repository& repository, const Command& command,
                  const Options& options) {
  const Words& words = options.operands();
  const bool is_checkout = command.arguments[0].text == "checkout";
  const bool detaches = options.has("-d --detach");
  if (options.has("--orphan")) return state.detach_head({.is_unknown = true});
  if (words.empty() && detaches) return state.detach_head(state.resolve_revision({"HEAD"}));
  if (words.size() != 1 || options.separator() == 0U || options.has("-p --patch")) return;
  const Word target = state.resolve_previous_branch(repository, words[0]);
  if (target.text == "HEAD" && !detaches) return;
  if (target.known && !detaches && state.has_branch(target.text))
    return state.switch_branch(target.text);
  if (!target.known || detaches || repository.has_revision(target.text) != false)
    return state.detach_head(state.resolve_revision(target));
  // The operand is a pathspec, or a remote branch for which git creates a local one.
  if (!is_checkout ||
      repository.git({"ls-files", "--", path_from(command.folder, target.text)}) == "")
    state.switch_branch(target.text);
}

void apply_push(RefState& state, const Options& push) {
  if (push.has("-n --dry-run")) return;
  const std::string prefix = fmt::format("refs/remotes/{}/", get_operand(push, 0, "origin"));
  Words refspecs(push.operands().begin() + (push.operands().empty() ? 0 : 1),
                 push.operands().end());
  if (push.has("--all --branches")) {
    for (const auto& [name, upstream] : state.initial->upstreams) refspecs.push_back({name});
  }
  if (refspecs.empty() && !push.has("--tags")) refspecs.push_back({"HEAD"});
  for (const Word& refspec : refspecs) {
    const std::string text = refspec.text.substr(refspec.text.starts_with('+') ? 1 : 0);
    const std::string source = text.substr(0, text.find(':'));
    const std::string destination = text.substr(text.find(':') + 1);
    Tip tip = state.resolve_revision({source, refspec.known});
    const std::string ref = prefix + (destination == "HEAD" ? state.current_branch : destination);
    if (source.empty() || push.has("-d --delete")) {
      tip = state.get_tip(ref);
      tip.may_be_deleted = true;
    }
    if (refspec.known) state.changed[ref] = std::move(tip);
  }
}

void apply_merge(RefState& state, const Repository& repository, const Options& merge) {
  Tip merged;
  for (const Word& word : merge.operands())
    merged.merge(state.resolve_revision(state.resolve_previous_branch(repository, word)));
  if (!merge.has("--squash --no-commit")) return add_to_head(state, merged);
  if (!merge.has("-s --strategy")) state.staged_merge = std::move(merged);
}

/// Applies the effect that `command`, at `index` in its line, has if it succeeds.
void apply_command(RefState& state, const Repository& repository, const Command& command,
                   CommandIndex index) {
  if (const auto update = get_ref_update(command)) return state.apply_update(repository, *update);
  if (command.program == "gh") {
    if (is_in(Word{"checkout"}, command.arguments)) state.detach_head({.is_unknown = true});
    return;
  }
  const std::string& subcommand = command.arguments[0].text;
  const auto options = git_options(
      command, subcommand,
      {.with_value = subcommand == "push"
                         ? "-o --push-option"
                         : "-m -F -s -X -x --message --file --author --strategy --onto --exec"});
  if (!options) return;
  const Words& words = options->operands();
  const Tip staged_merge = state.staged_merge;
  if (is_listed(subcommand, "commit reset restore checkout switch stash merge"))
    state.staged_merge = {};
  if (is_listed(subcommand, "checkout switch")) {
    apply_switch(state, repository, command, *options);
  } else if (subcommand == "push") {
    apply_push(state, *options);
  } else if (subcommand == "remote" && is_listed(get_operand(*options, 0), "remove rm")) {
    state.may_have_pruned = true;
  } else if (subcommand == "merge" && !words.empty()) {
    apply_merge(state, repository, *options);
  } else if (subcommand == "commit" && !options->has("--dry-run --short --porcelain")) {
    if (words.empty()) add_to_head(state, staged_merge);
    add_to_head(state, {.new_commits = {index}});
  } else if (subcommand == "rebase" && !words.empty()) {
    if (words.size() > 1) state.switch_branch(words[1].text);
    if (!are_all_known(words)) state.detach_head({.is_unknown = true});
    if (!options->has("--onto")) add_to_head(state, state.resolve_revision(words[0]));
  } else if (subcommand == "reset" && words.size() == 1 && options->separator() != 0U) {
    if (options->has("--hard --soft --keep --merge") || !words[0].known ||
        words[0].text.starts_with("HEAD") || repository.has_revision(words[0].text) != false)
      state.apply_update(repository, {{{"HEAD"}}, words[0]});
  } else if ((subcommand == "symbolic-ref" && words.size() > 1) || subcommand == "bisect" ||
             (subcommand == "stash" && get_operand(*options, 0) == "branch")) {
    state.detach_head({.is_unknown = true});
  }
}

/// The commands that must have exited 0 for `at.command` to run.
std::set<CommandIndex> get_required_commands(const CommandInLine& at) {
  std::set<CommandIndex> required(at.command.prerequisites.begin(), at.command.prerequisites.end());
  const auto earlier = at.get_earlier();
  for (std::size_t index = earlier.size(); index-- > 0;) {
    const Command& command = earlier[index];
    if (required.contains(&command - at.commands.data()))
      required.insert(command.prerequisites.begin(), command.prerequisites.end());
  }
  return required;
}

/// Whether `command` creates a ref at HEAD under a name that is not taken, which does not fail.
bool creates_new_ref(const Repository& repository, const Command& command) {
  const auto update = get_ref_update(command);
  return update && update->new_tip == Word{"HEAD"} && !update->is_rename &&
         repository.has_revision(update->names[0].text) == false;
}

struct PossibleState {
  RefState refs;
  /// The commands whose effect `refs` lacks. No command that depends on one of them runs.
  std::vector<CommandIndex> failed;
};

/// Adds `state` to `states`. Equal refs are one state, with the failures that both have.
void add_state(std::vector<PossibleState>& states, PossibleState state) {
  const auto equal = std::ranges::find(states, state.refs, &PossibleState::refs);
  if (equal == states.end()) return states.push_back(std::move(state));
  std::erase_if(equal->failed, [&](CommandIndex index) { return !is_in(index, state.failed); });
}

/// Every state in which `at.command` can run. Empty if there are more than `k_max_states`.
std::vector<PossibleState> get_possible_states(const CommandInLine& at,
                                               const Repository& repository,
                                               const BranchList& branches) {
  std::vector<PossibleState> states = {
      {{.initial = &branches, .current_branch = branches.current}}};
  const std::set<CommandIndex> required = get_required_commands(at);
  const auto is_required = [&](CommandIndex index) { return required.contains(index); };
  for (const Command& command : at.get_earlier()) {
    if (!is_listed(command.program, "git gh") || command.arguments.empty()) continue;
    const std::string root = open_repository(at, command).get_root();
    if (!root.empty() && root != repository.get_root()) continue;
    const auto index = static_cast<CommandIndex>(&command - at.commands.data());
    const auto update = get_ref_update(command);
    // A deletion only stops a ref from keeping commits, so its failure needs no state of its own.
    const bool is_certain =
        (update && !update->new_tip) ||
        (!root.empty() &&
         (is_required(index) || (std::ranges::all_of(command.prerequisites, is_required) &&
                                 creates_new_ref(repository, command))));
    for (PossibleState& state : std::exchange(states, {})) {
      const bool is_skipped = std::ranges::any_of(
          command.prerequisites, [&](CommandIndex other) { return is_in(other, state.failed); });
      if (!is_certain) {
        PossibleState unchanged = state;
        unchanged.failed.push_back(index);
        add_state(states, std::move(unchanged));
        if (is_skipped) continue;
      }
      apply_command(state.refs, repository, command, index);
      add_state(states, std::move(state));
    }
    if (states.size() > k_max_states) return {};
  }
  return states;
}

Loss find_loss_in_state(const CommandInLine& at, const Repository& repository,
                        const RefState& before, RefUpdate update) {
  RefState after = before;
  for (Word& name : update.names) name = before.resolve_previous_branch(repository, name);
  if (!are_all_known(update.names)) {
    if (update.new_tip) return "on a branch of unknown name";
    // Any branch may be deleted, such as those whose upstream a fetch has just pruned.
    after.may_have_pruned = follows_git_command(at, "fetch pull remote");
    update.names.clear();
    for (const auto& [name, upstream] : before.initial->upstreams) update.names.push_back({name});
    for (const auto& [ref, tip] : before.changed) {
      if (ref.starts_with(k_branch_prefix))
        update.names.push_back({ref.substr(k_branch_prefix.size())});
    }
  }
  const std::string& subcommand = at.command.arguments[0].text;
  std::erase_if(update.names, [&](const Word& name) {
    // `git branch` refuses to delete the branch that is checked out.
    return (name.text != "HEAD" && !before.has_branch(name.text)) ||
           (!update.new_tip && subcommand == "branch" && name.text == before.current_branch);
  });
  after.apply_update(repository, update);

  Tip all_tips;
  for (const Word& name : update.names)
    all_tips.merge(before.get_tip(before.get_branch_ref(name.text)));
  if (!after.has_unreachable_commits(repository, all_tips)) return std::nullopt;
  const bool keeps_head = !after.changed.contains(before.get_branch_ref(before.initial->current));
  for (const Word& name : update.names) {
    const std::string ref = before.get_branch_ref(name.text);
    const Tip tip = before.get_tip(ref);
    if (!after.has_unreachable_commits(repository, tip)) continue;
    if (subcommand == "reset" || tip != Tip{{ref}} ||
        !repository.was_merged_by_content(ref, keeps_head))
      return fmt::format("on {}", after_prefix(ref, k_branch_prefix).value_or(ref));
  }
  return std::nullopt;
}

}  // namespace

Loss find_lost_commits(const CommandInLine& at, const Repository& repository, RefUpdate update) {
  const auto branches = list_branches(repository);
  if (!branches) return "the branches could not be listed";
  if (const auto names = resolve_words(at, update.names)) {
    update.names.clear();
    for (const std::string& name : *names) update.names.push_back({name});
  }
  const std::vector<PossibleState> states = get_possible_states(at, repository, *branches);
  if (states.empty()) return "too many earlier commands may or may not succeed";
  for (const PossibleState& state : states) {
    if (Loss loss = find_loss_in_state(at, repository, state.refs, update)) return loss;
  }
  return std::nullopt;
}

}  // namespace belay
