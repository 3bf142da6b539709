// Sentences that forbid something which a rule could deny.
#include "audit/binding_rules.hpp"
#include "core/rule_pattern.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::audit {
namespace {

constexpr std::string_view k_programs =
    "git npm npx yarn pnpm bun pip pip3 uv poetry cargo make docker kubectl helm terraform rm sudo "
    "curl wget gh aws gcloud psql chmod ssh brew apt";

/// `Tool(inside)` for what a verb forbids. Empty if the object is no path or command.
std::string match_for(const Audit& audit, const std::string& verb, std::string object,
                      bool is_code) {
  static const RE2 command(R"([a-z./][\w./-]*( [\w./:=@*~-]+)*)");
  static const RE2 path(R"([\pL\d_.*~/-]*(/|\.[a-z*])[\pL\d_.*/-]*)");
  if (is_listed(verb, "run execute use") || verb.empty()) {
    if (!is_code || !RE2::FullMatch(object, command)) return "";
    // "Never use `any`" is about code.
    if (!is_listed(verb, "run execute") && !is_listed(split(object).front(), k_programs)) return "";
    return "Bash(" + object + (object.ends_with('*') ? ")" : " *)");
  }
  const bool is_there = exists(user_path_from(audit.project.root, object));
  // So is "never modify `process.env`", and "input/output" is neither.
  const bool is_clear = is_there || object.ends_with('/') || object.starts_with('.') ||
                        contains(object, "*") || (is_code && contains(object, "/"));
  if (!is_clear || !(RE2::FullMatch(object, path) || (is_code && is_there))) return "";
  if (object.starts_with("./")) object.erase(0, 2);
  if (object.starts_with('/') && is_there) object.insert(0, "/");
  if (!object.ends_with('/') && is_folder(user_path_from(audit.project.root, object)))
    object += '/';
  if (object.ends_with('/')) object += "**";
  return (is_listed(verb, "read open") ? "Read(" : "Edit(") + object + ")";
}

}  // namespace

void check_prohibitions(Audit& audit, const Document& document) {
  static const RE2 prohibition(
      R"((?i)\b(?:never|do not|don.t|must not)[*_]*\s+(?:ever |manually |directly |hand-))"
      R"(?(?:(edit|modify|touch|change|write|read|open|run|execute|use)(?: or \w+)?[*_]*\s+)?)"
      R"((?:(?:any|anything|the|files?|in|into|under|inside|to)\s+)*(`[^`]+`|[^\s`]+))");
  static const RE2 more(R"(\s*(?:,|,? or|,? and)\s+(`[^`]+`))");
  static const RE2 condition(
      R"((?i)^[^.;]*\b(if|when|while|before|until|except)\b|^ (on|in|for|with|from|against) )");
  static const RE2 consent(R"((?i)^[^.;]*\b(without|unless)\b)");
  for (const Line& line : document.prose) {
    re2::StringPiece rest(line.text);
    for (std::string verb, object; RE2::FindAndConsume(&rest, prohibition, &verb, &object);) {
      Strings objects = {object};
      while (RE2::Consume(&rest, more, &object)) objects.push_back(object);
      const std::string tail = object.ends_with('.') ? "" : std::string(rest.data(), rest.size());
      const bool may_be_allowed = RE2::PartialMatch(tail, consent);
      // A rule would forbid more than such a sentence does.
      if (!may_be_allowed && RE2::PartialMatch(tail, condition)) continue;
      for (const std::string& word : objects) {
        const bool is_code = word.starts_with('`');
        const std::string plain(is_code ? std::string_view(word).substr(1, word.size() - 2)
                                        : bare_word(word));
        const std::string match = match_for(audit, lower_ascii(verb), plain, is_code);
        const auto pattern = parse_rule_pattern(match);
        if (!pattern || is_bound(audit, pattern->tool, std::string(pattern->inside))) continue;
        const Place place = document.place_of(line);
        audit.report(place, Severity::info,
                     fmt::format("the prohibition on {} could be a binding rule", plain),
                     rule_entry(audit, place, match, may_be_allowed ? "ask" : "deny",
                                fmt::format("{} forbids this.", name_of(document.path))));
      }
    }
  }
}

}  // namespace belay::audit
