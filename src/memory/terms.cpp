#include "memory/terms.hpp"

#include <map>
#include <unordered_map>

#include "text/analyser.hpp"
#include "text/common_words.hpp"
#include "text/polish.hpp"
#include "text/stemmer.hpp"

namespace belay::memory {
namespace {

constexpr std::size_t k_longest_term = 48;
constexpr int k_max_count = 9;
constexpr double k_literal_weight = 0.3;
constexpr double k_piece_weight = 0.5;
constexpr double k_other_language_share = 0.15;
constexpr double k_root_share = 0.25;

/// Stemming is most of the cost of indexing, and most words come again.
const std::string& remembered_stem(const std::string& word) {
  constexpr std::size_t k_max_remembered = 100'000;
  thread_local std::unordered_map<std::string, std::string> stems;
  if (stems.size() > k_max_remembered) stems.clear();
  const auto [entry, is_new] = stems.try_emplace(word);
  if (is_new) entry->second = stem(word);
  return entry->second;
}

/// A Polish text gives both stems: it has English words in it, and a short one may pass for
/// English.
template <typename Visit>
void visit_stems(const Term& term, bool is_polish, const Visit& visit) {
  if (term.word.empty() || term.word.size() > k_longest_term ||
      is_stop_word(term.word, is_polish)) {
    return;
  }
  const std::string& usual = remembered_stem(term.word);
  const bool is_russian = usual.starts_with('\xD0') || usual.starts_with('\xD1');
  if (!is_russian && (!is_polish || !is_letter(term.word.front()))) return visit(usual, 1.0);
  const std::string own = is_russian ? usual : polish_stem(term.word);
  if (own != usual) visit(usual, k_other_language_share);
  // Stems keep a verb's aspects and its noun apart: удалить, удалять, удаление.
  double own_share = 1;
  for (const std::size_t letters : {3, 4}) {
    if (count_characters(own) < letters) break;
    visit(std::string(head_of(own, letters * (is_russian ? 2 : 1))) + "#", k_root_share);
    own_share -= k_root_share;
  }
  visit(own, own_share);
}

bool is_one_ideograph(std::string_view word) {
  return word.size() == 3 && word.front() >= '\xE3' && word.front() <= '\xE9';
}

}  // namespace

std::string without_literals(std::string_view text, std::string& literals) {
  constexpr std::size_t k_longest_literal = 60;
  std::string prose;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool opens = (text[at] == '"' || text[at] == '\'') && (at == 0 || is_space(text[at - 1]));
    const std::size_t size =
        opens ? text.substr(at + 1, k_longest_literal).find(text[at]) : std::string_view::npos;
    if (size == std::string_view::npos) {
      prose += text[at];
    } else {
      append_part(literals, text.substr(at + 1, size));
      at += size + 1;
    }
  }
  return prose;
}

std::string terms_identity() {
  return "2-" + analyser_identity();
}

std::string packed_terms(const Record& record) {
  const Analysis body = analyse(record.body);
  const Analysis heading = analyse(join(Strings{record.title, record.slug, join(record.tags, " "),
                                                skill_part(record.body, "trigger")},
                                        "\n"));
  std::map<std::string, TermUse> uses;
  for (const Analysis* part : {&heading, &body}) {
    for (const Term& term : part->terms) {
      visit_stems(term, body.is_polish || heading.is_polish, [&](const std::string& stem, double) {
        TermUse& use = uses[stem];
        use.count = part == &heading ? 1 : std::min(use.count + 1, k_max_count);
        use.in_heading |= part == &heading;
      });
    }
  }
  std::string packed = " ";
  for (const auto& [term, use] : uses) {
    // Folding can make a separator out of a letter.
    if (term.find_first_of(" :\"") != std::string::npos) continue;
    packed.append(term).append(":") += static_cast<char>('0' + use.count);
    packed += use.in_heading ? "! " : " ";
  }
  return packed;
}

TermUse use_of(std::string_view packed, std::string_view term) {
  for (auto at = packed.find(term, 1); at != std::string_view::npos;
       at = packed.find(term, at + 1)) {
    const std::string_view after = packed.substr(at + term.size(), 3);
    if (packed[at - 1] == ' ' && after.size() == 3 && after[0] == ':') {
      return {.count = after[1] - '0', .in_heading = after[2] == '!'};
    }
  }
  return {};
}

Views terms_in(std::string_view packed) {
  Views terms = split(packed, " ");
  for (std::string_view& term : terms) term = term.substr(0, term.find(':'));
  return terms;
}

std::vector<QueryTerm> query_terms(std::string_view text) {
  std::string literals;
  const Analysis prose = analyse(without_literals(text, literals));
  const Analysis quoted = analyse(literals);
  std::vector<QueryTerm> terms;
  for (const Analysis* part : {&prose, &quoted}) {
    std::uint32_t compound_end = 0;
    for (const Term& term : part->terms) {
      if (term.end > term.start + 1) compound_end = term.end;
      const bool is_piece = term.start < compound_end || is_one_ideograph(term.word);
      const bool is_literal = part == &quoted || term.word.size() < 2 || is_digit(term.word[0]);
      const double weight = is_literal ? k_literal_weight : is_piece ? k_piece_weight : 1;
      visit_stems(term, part->is_polish, [&](const std::string& stem, double share) {
        const auto known = std::find_if(terms.begin(), terms.end(),
                                        [&](const QueryTerm& other) { return other.term == stem; });
        if (known == terms.end()) {
          terms.push_back({stem, term.word, weight * share});
        } else {
          known->weight = std::max(known->weight, weight * share);
        }
      });
    }
  }
  return terms;
}

}  // namespace belay::memory
