#include "rules/ref_state.hpp"

namespace belay {
namespace {

using shell::Word;

/// Applies `suffix`, such as `~2` or `^`, to `tip`.
Tip get_ancestor(Tip tip, std::string_view suffix) {
  if (suffix.empty()) return tip;
  if (tip.revisions.size() != 1) return {.is_unknown = true};
  if (!tip.new_commits.empty()) {
    const bool repeats_operator = suffix.find_first_not_of("~^") == std::string_view::npos;
    const std::int64_t count = repeats_operator   ? std::ssize(suffix)
                               : suffix[0] == '~' ? to_integer(suffix.substr(1)).value_or(-1)
                                                  : -1;
    if (count < 0) return {.is_unknown = true};
    const std::int64_t dropped_count = std::min<std::int64_t>(count, std::ssize(tip.new_commits));
    tip.new_commits.resize(tip.new_commits.size() - dropped_count);
    if (count > dropped_count) tip.revisions[0] += fmt::format("~{}", count - dropped_count);
    return tip;
  }
  tip.revisions[0] += suffix;
  return tip;
}

}  // namespace

void Tip::merge(const Tip& other) {
  revisions.insert(revisions.end(), other.revisions.begin(), other.revisions.end());
  new_commits.insert(new_commits.end(), other.new_commits.begin(), other.new_commits.end());
  is_unknown = is_unknown || other.is_unknown;
}

std::optional<BranchList> list_branches(const Repository& repository) {
  const auto output = repository.git(
      {"for-each-ref", "--format=%(HEAD)%(refname:lstrip=2) %(upstream)", "refs/heads/"});
  if (!output) return std::nullopt;
  BranchList branches;
  for (const std::string_view line : split(*output, "\n")) {
    const Views fields = split(line.substr(1));
    if (fields.empty()) return std::nullopt;
    branches.upstreams.emplace(fields[0], fields.size() > 1 ? fields[1] : "");
    if (line[0] == '*') branches.current = fields[0];
  }
  return branches;
}

bool RefState::has_branch(const std::string& name) const {
  return initial->upstreams.contains(name) || changed.contains(get_branch_ref(name));
}

std::string RefState::get_branch_ref(const std::string& name) const {
  const std::string& branch = name == "HEAD" ? current_branch : name;
  return branch.empty() ? "HEAD" : std::string(k_branch_prefix) + branch;
}

Tip RefState::get_tip(const std::string& ref) const {
  const auto entry = changed.find(ref);
  Tip tip = entry == changed.end() ? Tip{{ref}} : entry->second;
  tip.may_be_deleted = false;
  return tip;
}

Tip RefState::resolve_revision(const Word& revision) const {
  if (!revision.known) return {.is_unknown = true};
  const std::size_t suffix_offset =
      std::min(revision.text.find_first_of("~^"), revision.text.size());
  const std::string_view suffix = std::string_view(revision.text).substr(suffix_offset);
  const std::string name = revision.text.substr(0, suffix_offset);
  if (is_listed(name, "HEAD @")) return get_ancestor(get_tip(get_branch_ref("HEAD")), suffix);
  if (const std::size_t offset = name.find("@{"); offset != std::string::npos) {
    // Each change adds reflog entries, so only the upstream is still known after one.
    if (changed.empty() && !previous_branch) return {{revision.text}};
    const auto upstream = initial->upstreams.find(
        offset == 0 || name.starts_with("HEAD@") ? current_branch : name.substr(0, offset));
    if (!is_listed(lower_ascii(name.substr(offset)), "@{u} @{upstream}") ||
        upstream == initial->upstreams.end() || upstream->second.empty())
      return {.is_unknown = true};
    return get_ancestor(get_tip(upstream->second), suffix);
  }
  for (const char* prefix : {"", "refs/tags/", "refs/heads/", "refs/remotes/"}) {
    if (changed.contains(prefix + name)) return get_ancestor(get_tip(prefix + name), suffix);
  }
  return {{revision.text}};
}

Word RefState::resolve_previous_branch(const Repository& repository, const Word& name) const {
  const std::string text = name.text == "-" ? "@{-1}" : name.text;
  if (!name.known || !text.starts_with("@{-")) return name;
  std::string branch;
  if (!previous_branch) {
    branch = trim(repository.git({"rev-parse", "--abbrev-ref", text}).value_or(""));
  } else if (text == "@{-1}") {
    branch = *previous_branch;
  }
  return {.text = branch, .known = !branch.empty()};
}

void RefState::switch_branch(std::string name) {
  previous_branch = std::exchange(current_branch, std::move(name));
  changed.erase("HEAD");
}

void RefState::detach_head(Tip tip) {
  switch_branch("");
  tip.may_be_deleted = true;
  changed["HEAD"] = std::move(tip);
}

void RefState::apply_update(const Repository& repository, const RefUpdate& update) {
  const auto mark_deleted = [&](const std::string& ref) {
    changed.try_emplace(ref, get_tip(ref)).first->second.may_be_deleted = true;
  };
  const Word source = resolve_previous_branch(repository, update.new_tip.value_or(Word()));
  const Tip tip = resolve_revision(source);
  for (const Word& word : update.names) {
    const Word name = resolve_previous_branch(repository, word);
    const bool is_branch = update.prefix == k_branch_prefix;
    // A new ref of unknown name, such as `backup-$(date +%s)`, is recorded under that text.
    const std::string ref =
        is_branch ? get_branch_ref(name.text) : std::string(update.prefix) + name.text;
    if (!update.new_tip) {
      has_unknown_deletion = has_unknown_deletion || (is_branch && !name.known);
      if (name.known) mark_deleted(ref);
      continue;
    }
    if (update.is_rename) {
      const bool is_current = get_branch_ref(source.text) == get_branch_ref("HEAD");
      mark_deleted(get_branch_ref(source.text));
      if (is_current) current_branch = name.text;
    }
    changed[ref] = tip;
    if (update.switches) switch_branch(name.text);
  }
}

bool RefState::has_unreachable_commits(const Repository& repository, const Tip& tip) const {
  Tip kept;
  for (const auto& [ref, other] : changed) {
    if (!other.may_be_deleted) kept.merge(other);
  }
  if (const std::string head = get_branch_ref("HEAD"); !changed.contains(head))
    kept.revisions.push_back(head);
  const auto is_kept = [&](shell::CommandIndex commit) { return is_in(commit, kept.new_commits); };
  if (tip.is_unknown || !std::ranges::all_of(tip.new_commits, is_kept)) return true;
  // A revision must not become an option of `git rev-list`.
  const auto is_option = [](const std::string& revision) { return revision.starts_with('-'); };
  if (std::ranges::any_of(tip.revisions, is_option)) return true;
  if (tip.revisions.empty()) return false;

  Strings arguments = tip.revisions;
  arguments.emplace_back("--not");
  const auto add_unchanged_refs = [&](std::string_view prefix, const char* option) {
    for (const auto& [ref, other] : changed) {
      if (ref.starts_with(prefix)) arguments.push_back("--exclude=" + ref.substr(prefix.size()));
    }
    arguments.emplace_back(option);
  };
  if (!has_unknown_deletion) add_unchanged_refs(k_branch_prefix, "--branches");
  add_unchanged_refs("refs/tags/", "--tags");
  if (may_have_pruned) {
    for (const char* name : {"HEAD", "main", "master", "develop"})
      arguments.push_back(fmt::format("--remotes=*/{}", name));
  } else {
    add_unchanged_refs("refs/remotes/", "--remotes");
  }
  arguments.emplace_back("--end-of-options");
  arguments.insert(arguments.end(), kept.revisions.begin(), kept.revisions.end());
  return repository.lists_commits(std::move(arguments));
}

}  // namespace belay
