#include "guards/briefing.hpp"

#include "memory/frame.hpp"

namespace belay {
namespace {

constexpr std::size_t k_rules_bytes = 1500;
constexpr std::size_t k_recaps_shown = 2;
constexpr std::size_t k_recap_bytes = 450;

std::string rule_titles(const std::vector<memory::Record>& rules, const Situation& now,
                        Strings& slugs) {
  const std::string loaded =
      rules.empty() ? "" : lower_ascii(now.host.loaded_instructions(now.project));
  std::string titles;
  std::size_t left_out = 0;
  for (const memory::Record& rule : rules) {
    const std::string title = one_line(rule.title);
    if (contains(loaded, lower_ascii(title))) continue;
    const std::string line = fmt::format("- [{}] {}", rule.slug, shorten(title, 200));
    if (titles.size() + line.size() > k_rules_bytes) {
      ++left_out;
      continue;
    }
    append_part(titles, line);
    slugs.push_back(rule.slug);
  }
  if (left_out > 0) titles += fmt::format("\n- and {} more: see mem_list", left_out);
  return titles.empty() ? ""
                        : "belay recalls the user's approved rules (mem_get has the text):\n" +
                              memory::approved(titles);
}

/// The start of each line, since the goal and the last reply stand at the two ends.
std::string gist_of(const memory::Record& recap) {
  const Views lines = split_lines(recap.body);
  const bool has_summary = recap.body.starts_with("Summary: ");
  std::string gist = fmt::format("[{}] {}", recap.slug, describe_age(recap.updated));
  for (const std::string_view line : lines) {
    if (line.starts_with("- ") && recap.body.size() > k_recap_bytes) continue;
    append_part(
        gist, shorten(line, has_summary || recap.body.size() <= k_recap_bytes ? k_recap_bytes
                                                                              : k_recap_bytes / 3));
    if (has_summary) break;
  }
  return gist;
}

std::string latest_recaps(const std::vector<memory::Record>& recaps, const Situation& now,
                          Strings& slugs) {
  const std::string branch = current_branch(now.project);
  std::string gists;
  std::size_t shown = 0;
  for (const memory::Record& recap : recaps) {
    const bool shares_profile = !recap.profile.empty() && recap.profile == now.purpose.profile;
    const bool shares_branch =
        recap.branch == branch && (!branch.empty() || now.project.git_dir.empty());
    if (recap.global || recap.session == now.event.session || (!shares_profile && !shares_branch))
      continue;
    append_part(gists, gist_of(recap));
    slugs.push_back(recap.slug);
    if (++shown == k_recaps_shown) break;
  }
  return gists.empty() ? "" : "belay recalls earlier sessions here:\n" + memory::framed(gists);
}

}  // namespace

Result<Verdict> brief_from_memory(const Situation& now, memory::Store& store) {
  Verdict verdict;
  Strings slugs;
  if (now.memory.has_records) {
    const auto rules = store.list(
        {.kinds = std::string(memory::k_rule_kinds), .limit = 200, .only_trusted = true});
    if (!rules) return pass_on(rules);
    verdict.to_model = rule_titles(*rules, now, slugs);
    // A rule that every session is told of is in use.
    if (!slugs.empty()) verdict.effects = {Reinforce{slugs, Reinforce::Kind::use}};
  }
  if (now.memory.has_recaps && now.event.kind == EventKind::session_start &&
      now.event.start != StartKind::compacted) {
    const auto recaps = store.list({.kinds = "session", .limit = 40});
    if (!recaps) return pass_on(recaps);
    append_part(verdict.to_model, latest_recaps(*recaps, now, slugs));
  }
  if (slugs.empty()) return Verdict();
  verdict.why =
      fmt::format("showed {} at the start: approved rules, and recaps of this profile or branch",
                  join(slugs, ", "));
  verdict.way_out = "`belay memory forget SLUG`";
  return verdict;
}

}  // namespace belay
