#include "topics/task_intent.hpp"

#include <span>

#include "text/sentences.hpp"
#include "text/wording.hpp"
#include "topics/term_keys.hpp"

namespace belay {
namespace {

// Each list has the syntax of text/wording.hpp. An apostrophe separates words: "don't" is "don t".

/// May precede the verb of a command.
constexpr std::string_view k_fillers =
    ";|please|pls|ok|okay|hi|hey|so|now|just|first|also|finally|carefully|thoroughly|quickly|"
    "briefly|critically|пожалуйста|prosze|请";

/// Precede the verb of an indirect request.
constexpr std::string_view k_request_frames =
    "can you|could you|would you|will you|can we|could we|let s|lets|help me|help us|"
    "i want you to|i need you to|i d like you to|i would like you to|i want to|i need to|"
    "i d like to|i would like to|we need to|we should|you should|go ahead|i need a|i need an|"
    "i want a|i want an|i have a|give me a|give me an|do a|do an|run a|perform a|make a|write a|"
    "draft a|code|security|quick|full|thorough";

constexpr std::string_view k_conjunctions = "and then but afterwards и затем потом oraz potem";

constexpr std::string_view k_change_verbs =
    "add|address|adjust|apply|build|bump|change|clean|commit|convert|correct|create|delete|deploy|"
    "edit|execute|extract|finish|fix|handle|implement|improve|make|merge|migrate|modify|move|"
    "optimise|optimize|patch|polish|port|push|rebase|refactor|reformat|remove|rename|repair|"
    "replace|resolve|revert|rework|rewrite|ship|simplify|solve|split|tidy|tighten|update|upgrade|"
    "write|исправ*|почин*|добав*|реализу*|удали*|обнови*|napraw*|popraw*|dodaj*|zaimplementuj*|"
    "usun*|修复|修改|添加|实现|删除";

/// Verbs that ask for an answer and no edit.
constexpr std::string_view k_reading_verbs =
    "analyse|analyze|audit|critique|describe|explain|inspect|review|summarise|summarize";

/// Keywords that cannot be the first noun of a compound, as "audit" is in "audit log".
constexpr std::string_view k_unambiguous_verbs =
    "analyse|analyze|brainstorm|bump|clean up|critique|describe|explain|inspect|reformat|rename|"
    "summarise|summarize|tidy|walk me through";

/// After one of these, the previous word is a verb. `_` is code, a path or a quotation.
constexpr std::string_view k_object_openers =
    "_|a|an|the|this|that|these|those|my|our|your|all|each|every|it|me|of|for|on|how|what|why|"
    "where|whether|pr|mr|pull request|branch|commit|commits|diff|changes|code|staged|uncommitted|"
    "recent|latest|last|current|everything";

/// The verbs of a sentence that reports a fault or a need, and the words that end its main clause.
constexpr std::string_view k_statement_verbs =
    "is isn are aren was were has have does doesn don need needs should must can cannot won seem "
    "seems look looks show shows fail fails failed failing crashes breaks broke broken missing "
    "wrong";
constexpr std::string_view k_subordinators = "how what why where when which whether if that i we";

/// May start a later clause of a task that asks for no edit. Any other word may be a verb that
/// does.
constexpr std::string_view k_harmless_clause_openers =
    "_|a|an|the|its|their|my|our|how|what|why|where|whether|which|tell|list|report|suggest|point|"
    "flag|give|show|say|let me know|identify|look|focus*|especially|recommend|propose|no|do "
    "not|don t";

/// The answer may be expected in a file or as code.
constexpr std::string_view k_output_phrases = "into|by adding|by writing|inline|as comments";

/// To review another's feedback usually means to act on it.
constexpr std::string_view k_feedback_nouns = "comments|feedback|findings|suggestions";

constexpr std::string_view k_change_prohibitions =
    "read only|no edits|no changes|no code changes|not edit anything|t edit anything|"
    "not change anything|t change anything|not modify anything|t modify anything|not edit files|"
    "t edit files|not edit any|t edit any|not change any|t change any|not modify any|t modify any|"
    "not modify files|t modify files|not make changes|t make changes|not make code changes|"
    "t make code changes|not make any changes|t make any changes|without changing anything|"
    "without editing|without making changes";

/// Removes one of `choices` from the start of `words`, and returns whether there was one.
bool strip_prefix(std::string_view& words, std::string_view choices) {
  for (const std::string_view choice : split(choices, "|")) {
    if (!words.starts_with(choice) || !starts_with_any(words, choice)) continue;
    words = trim(words.substr(choice.size()));
    return true;
  }
  return false;
}

/// Removes what precedes the verb, and returns whether the request is indirect.
bool skip_to_verb(std::string_view& words) {
  bool is_indirect = false;
  while (true) {
    if (strip_prefix(words, k_fillers)) continue;
    if (!strip_prefix(words, k_request_frames)) return is_indirect;
    is_indirect = true;
  }
}

/// Parses `text` with each path as code, and each comma as a break between clauses.
Strings parse_sentences(std::string_view text) {
  std::string marked;
  for (const std::string_view line : split_lines(text)) {
    for (const std::string_view word : split(line)) {
      const std::string_view stem = word.substr(0, word.find_last_not_of(".,;:!?") + 1);
      const bool is_path = stem.find_first_of("/.#") != std::string_view::npos &&
                           std::ranges::any_of(stem, is_alnum) &&
                           stem.find_first_of("`\"'") == std::string_view::npos;
      marked.append(is_path ? "`path`" : stem);
      marked.append(replace_all(word.substr(stem.size()), ",", ";")).append(" ");
    }
    marked += '\n';
  }
  Strings sentences;
  for (Sentence& sentence : sentences_of(marked)) sentences.push_back(std::move(sentence.words));
  return sentences;
}

void append_clauses(std::string_view sentence, Strings& clauses) {
  clauses.emplace_back();
  for (const std::string_view word : split(sentence)) {
    if (word == ";" || is_listed(word, k_conjunctions)) {
      clauses.emplace_back();
    } else {
      append_part(clauses.back(), word, " ");
    }
  }
}

bool is_statement(std::string_view words) {
  for (const std::string_view word : split(words)) {
    if (is_listed(word, k_subordinators)) return false;
    if (is_listed(word, k_statement_verbs)) return true;
  }
  return false;
}

/// "Describe the design in docs/design.md"
bool names_document_as_target(std::string_view task) {
  const Views words = split(task, " \t\n`");
  return std::ranges::adjacent_find(words, [](std::string_view first, std::string_view second) {
           return is_listed(first, "in to") && contains(second, ".md");
         }) != words.end();
}

/// The name and the keywords of `profile` as a list of choices.
std::string list_keywords(const Profile& profile) {
  std::string choices = join(parse_sentences(profile.name), " ");
  for (const std::string& keyword : profile.keywords)
    append_part(choices, join(parse_sentences(keyword), " "), "|");
  return choices;
}

}  // namespace

TaskIntent::TaskIntent(std::string_view task) {
  constexpr std::size_t k_max_opening_bytes = 2000;
  const Strings sentences = parse_sentences(head_of(trim(task), k_max_opening_bytes));
  if (sentences.empty()) return;
  std::string_view opening = sentences.front();
  const bool is_indirect = skip_to_verb(opening);
  opening_ = opening;
  is_single_command_ = !is_indirect && sentences.size() == 1 && !says(opening_, "then");

  append_clauses(opening_, clauses_);
  for (const std::string& clause : std::span(clauses_).subspan(1)) {
    std::string_view words = clause;
    skip_to_verb(words);
    if (!words.empty()) later_clauses_.emplace_back(words);
  }
  may_request_output_ = says(opening_, k_output_phrases) || starts_with_any(opening_, "design") ||
                        names_document_as_target(head_of(task, k_max_opening_bytes));
  for (const std::string& sentence : parse_sentences(topic_words(task))) {
    append_clauses(sentence, clauses_);
    forbids_changes_ = forbids_changes_ || says(sentence, k_change_prohibitions);
  }
  for (std::string& clause : clauses_) {
    std::string_view words = clause;
    skip_to_verb(words);
    clause.erase(0, clause.size() - words.size());
  }
}

IntentStrength TaskIntent::rate_main_verb(const Profile& profile, bool has_rival) const {
  std::string_view object = opening_;
  if (!strip_prefix(object, list_keywords(profile)) || requests_change(profile))
    return IntentStrength::none;
  const bool is_verb = object.empty() || starts_with_any(object, k_object_openers) ||
                       starts_with_any(opening_, k_unambiguous_verbs);
  if (!is_verb)
    return has_rival || is_statement(object) ? IntentStrength::none : IntentStrength::tentative;
  // "Explain the crash" needs no edit, but may well need the stronger model.
  if (is_statement(object) || (has_rival && !profile.read_only)) return IntentStrength::tentative;
  return rate_form(profile);
}

IntentStrength TaskIntent::rate_subject(const Profile& profile, bool is_clear_winner) const {
  const bool is_edit = requests_change(profile);
  if ((is_edit && profile.read_only) || is_statement(opening_)) return IntentStrength::none;
  const bool only_reads = forbids_changes_ || starts_with_any(opening_, k_reading_verbs);
  if (profile.read_only && only_reads) return rate_form(profile);
  // In a long task, two keywords may be incidental.
  constexpr std::size_t k_max_word_count = 10;
  const bool is_terse = is_single_command_ && split(opening_).size() <= k_max_word_count;
  if (!is_clear_winner || !is_terse) return IntentStrength::none;
  return is_edit ? IntentStrength::tentative : IntentStrength::clear;
}

/// A verb that is a keyword of `profile`, such as "rename", is that profile's own work.
bool TaskIntent::requests_change(const Profile& profile) const {
  const std::string keywords = list_keywords(profile);
  return std::ranges::any_of(clauses_, [&](const std::string& clause) {
    return starts_with_any(clause, k_change_verbs) && !starts_with_any(clause, keywords);
  });
}

IntentStrength TaskIntent::rate_form(const Profile& profile) const {
  const std::string keywords = list_keywords(profile);
  const auto is_harmless = [&](const std::string& clause) {
    return starts_with_any(clause, k_harmless_clause_openers) ||
           starts_with_any(clause, k_reading_verbs) || starts_with_any(clause, keywords);
  };
  const bool is_clear = forbids_changes_ || (is_single_command_ && !may_request_output_ &&
                                             !says(opening_, k_feedback_nouns) &&
                                             std::ranges::all_of(later_clauses_, is_harmless));
  return is_clear ? IntentStrength::clear : IntentStrength::tentative;
}

}  // namespace belay
