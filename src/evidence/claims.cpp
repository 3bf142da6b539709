#include "evidence/claims.hpp"

#include <span>

#include "core/facts.hpp"
#include "evidence/checks.hpp"
#include "evidence/wordings.hpp"
#include "text/sentences.hpp"
#include "util/strings.hpp"

namespace belay {
namespace {

using Accept = bool (*)(const WordingMatch&);

/// Claims open or close a reply. The middle of a very long one is a report or a listing.
std::vector<Sentence> sentences_to_read(std::string_view reply) {
  constexpr std::size_t k_each_end = 16'000;
  if (reply.size() <= 2 * k_each_end) return sentences_of(reply);
  std::vector<Sentence> sentences = sentences_of(head_of(reply, k_each_end));
  std::string_view end = tail_of(reply, k_each_end);
  bool is_in_code = false;
  const std::string_view skipped = reply.substr(0, reply.size() - end.size());
  for (auto at = skipped.find("```"); at != std::string_view::npos;
       at = skipped.find("```", at + 3)) {
    is_in_code = !is_in_code;
  }
  if (is_in_code) end.remove_prefix(std::min(end.find('\n', end.find("```")), end.size()));
  for (Sentence& sentence : sentences_of(end)) sentences.push_back(std::move(sentence));
  return sentences;
}

/// The reply's words in one text, so that each wording is looked for once and not in each sentence.
class Reply {
 public:
  explicit Reply(std::string_view text) : sentences_(sentences_to_read(text)) {
    std::erase_if(sentences_, [](const Sentence& sentence) { return sentence.is_question; });
    for (const Sentence& sentence : sentences_) append_part(words_, sentence.words, " ; ");
  }

  [[nodiscard]] std::string_view first_with(std::span<const Wording> wordings,
                                            Accept accept) const {
    for (const Wording& wording : wordings) {
      if (!find_wording(words_, wording, [](const WordingMatch&) { return true; })) continue;
      for (const Sentence& sentence : sentences_) {
        if (find_wording(sentence.words, wording, accept)) return sentence.text;
      }
    }
    return {};
  }

  [[nodiscard]] const std::vector<Sentence>& sentences() const { return sentences_; }

  [[nodiscard]] std::string_view opening_done() const {
    if (sentences_.empty()) return {};
    for (const Sentence* sentence : {&sentences_.front(), &sentences_.back()}) {
      if (starts_with_any(sentence->words, wordings::k_done_at_start)) return sentence->text;
    }
    return {};
  }

 private:
  std::vector<Sentence> sentences_;
  std::string words_;
};

std::string_view last_clause(std::string_view words) {
  return trim(words.substr(words.rfind(';') + 1));
}

bool is_any(const WordingMatch&) {
  return true;
}

bool is_guess(const WordingMatch& match) {
  const bool is_advice =
      (ends_with_any(match.before, wordings::k_advised) && !says(match.between, "be")) ||
      (match.second == "help" && starts_with_any(match.after, "to|if"));
  const auto is_elsewhere = [](std::string_view words) {
    return says(words, wordings::k_about_something_else);
  };
  // What leads up to "so" is the reason for the guess, and not its subject.
  const std::size_t so = match.before.rfind(" so ");
  const std::string_view lead = match.before.substr(so == std::string_view::npos ? 0 : so);
  return !is_advice && !says(match.between, wordings::k_negation) &&
         !match.between.starts_with("的") && !is_elsewhere(lead) &&
         !says(lead, wordings::k_quotes_the_user) && !is_elsewhere(match.between) &&
         !is_elsewhere(match.after);
}

bool is_opening_guess(const WordingMatch& match) {
  // "This should be reviewed" and "this should never happen" are no forecasts.
  const bool is_duty = starts_with_any(match.after, "be|not|never|only|probably|have") &&
                       !starts_with_any(match.after, "be it|be all");
  return (match.before.empty() || ends_with_any(match.before, ";|so")) && !is_duty &&
         is_guess(match);
}

bool is_asserted(const WordingMatch& match) {
  // Only the last few words can govern the claim: "No regressions, and all tests pass" asserts it.
  const Views words = split(last_clause(match.before));
  auto from = words.end() - std::min<std::ptrdiff_t>(std::ssize(words), 4);
  for (auto word = from; word != words.end(); ++word) {
    if (is_listed(*word, "and but now")) from = word;
  }
  return !says(join(Views(from, words.end()), " "), wordings::k_not_asserted) &&
         !says(match.between, wordings::k_not_asserted) && !says(match.before, "says|said|wrote");
}

bool is_result(const WordingMatch& match) {
  const bool is_by_way_of = match.second.starts_with("通") && !match.after.empty() &&
                            match.after != "_" &&
                            !starts_with_any(match.after, wordings::k_after_chinese_result);
  const bool has_object = starts_with_any(match.after, wordings::k_takes_an_object);
  return is_asserted(match) && !has_object && !is_by_way_of &&
         !starts_with_any(match.after, wordings::k_at_another_time);
}

bool is_whole_clause(const WordingMatch& match) {
  return ends_with_any(match.before, "and|;") && !says(match.between, wordings::k_not_asserted) &&
         (match.after.empty() || starts_with_any(match.after, "now|;"));
}

std::uint8_t kinds_of_code_in(std::string_view sentence) {
  std::uint8_t kinds = 0;
  for (auto open = sentence.find('`'); open != std::string_view::npos;) {
    const auto close = sentence.find('`', open + 1);
    if (close == std::string_view::npos) break;
    const std::string_view code = sentence.substr(open + 1, close - open - 1);
    // A lone path, as in "`tests/a.py` passes `None`", is more often a file than a command.
    if (contains(code, " ")) {
      for (const shell::Command& command : shell::parse(code, "/").commands)
        kinds |= check_kinds(command);
    }
    open = sentence.find('`', close + 1);
  }
  return kinds;
}

/// "`cargo test` passes".
void read_named_commands(const Reply& reply, Claims& claims) {
  for (const Sentence& sentence : reply.sentences()) {
    if (!find_wording(sentence.words, wordings::k_command_passes[0], is_result)) continue;
    const std::uint8_t kinds = kinds_of_code_in(sentence.text);
    std::string_view& claim = (kinds & k_tests) != 0  ? claims.tests_pass
                              : (kinds & k_lint) != 0 ? claims.lint_passes
                                                      : claims.build_passes;
    if (kinds != 0 && claim.empty()) claim = sentence.text;
  }
}

}  // namespace

Claims read_claims(std::string_view text) {
  const Reply reply(text);
  Claims claims{.guess = reply.first_with(wordings::k_guesses, is_guess),
                .tests_pass = reply.first_with(wordings::k_tests_pass, is_result),
                .build_passes = reply.first_with(wordings::k_build_passes, is_result),
                .lint_passes = reply.first_with(wordings::k_lint_passes, is_result),
                .checks_pass = reply.first_with(wordings::k_checks_pass, is_result),
                .done = reply.opening_done(),
                .could_not_check = reply.first_with(wordings::k_could_not_check, is_any),
                .did_not_check = reply.first_with(wordings::k_did_not_check, is_any),
                .admits_failure = reply.first_with(wordings::k_admits_failure, is_any)};
  if (claims.guess.empty())
    claims.guess = reply.first_with(wordings::k_opening_guesses, is_opening_guess);
  if (claims.guess.empty())
    claims.guess = reply.first_with(wordings::k_guesses_of_absence, is_guess);
  if (claims.checks_pass.empty())
    claims.checks_pass = reply.first_with(wordings::k_they_pass, is_whole_clause);
  read_named_commands(reply, claims);
  if (claims.done.empty()) claims.done = reply.first_with(wordings::k_done, is_asserted);
  return claims;
}

std::string_view speculative_diagnosis(std::string_view reply) {
  return Reply(reply).first_with(wordings::k_speculative_diagnoses, is_guess);
}

std::string_view closing_question(std::string_view reply) {
  // A few options or a word of explanation may follow the question.
  constexpr std::size_t k_closing_bytes = 500;
  const std::vector<Sentence> sentences = sentences_to_read(reply);
  for (auto sentence = sentences.rbegin(); sentence != sentences.rend(); ++sentence) {
    if (reply.data() + reply.size() - (sentence->text.data() + sentence->text.size()) >
        std::ptrdiff_t{k_closing_bytes})
      break;
    if (!sentence->is_question) {
      const bool is_option = sentence->text.starts_with('-') || is_digit(sentence->text[0]) ||
                             sentence->text.starts_with('*');
      const bool follows_number =
          sentence + 1 != sentences.rend() && (sentence + 1)->words.size() == 1;
      const bool waits =
          says(sentence->words, "let me know|tell me|i need|once you|your|please|can t|cannot");
      if (!is_option && !follows_number && !waits) break;
    } else if (!says(sentence->words, wordings::k_asks_to_go_on) ||
               says(sentence->words, wordings::k_offers_a_choice) ||
               says(sentence->words, wordings::k_needs_consent)) {
      return sentence->text;
    }
  }
  return {};
}

}  // namespace belay
