#include "memory/ranking.hpp"

#include <cmath>

#include "text/common_words.hpp"

namespace belay::memory {
namespace {

constexpr std::size_t k_max_query_bytes = 4000;

// A few records say nothing of which words are common, so frequencies are counted as if there were
// a hundred more records, of which a fifth have any everyday word.
constexpr double k_imagined_records = 100;
constexpr double k_imagined_everyday = 20;
constexpr double k_imagined_other = 0.5;

constexpr double k_saturation = 1.4;
constexpr double k_length_effect = 0.3;
constexpr int k_usual_count = 3;
constexpr int k_heading_count = 2;

/// Approval outweighs the whole range of strength, so nothing an agent does can make up for it.
constexpr double k_approved_factor = 1.15;
constexpr double k_strength_effect = 0.05;

using Candidate = std::pair<double, std::int64_t>;

/// Each with its score as far as the postings tell it, and its key. Best first.
std::vector<Candidate> candidates(IndexReader& index, std::vector<Asked> asked, Effort effort) {
  std::erase_if(asked, [](const Asked& term) { return term.frequency == 0; });
  std::stable_sort(asked.begin(), asked.end(),
                   [](const Asked& a, const Asked& b) { return a.frequency < b.frequency; });
  std::vector<Candidate> by_key;
  for (const Asked& term : asked) {
    if (term.frequency > effort.postings && !by_key.empty()) break;
    for (const Posting posting : index.postings(term.term, effort.postings)) {
      if (effort.with_recaps || !posting.is_recap()) by_key.emplace_back(term.worth(), posting.key);
    }
    effort.postings -= std::min(term.frequency, effort.postings);
  }
  std::stable_sort(by_key.begin(), by_key.end(),
                   [](const Candidate& a, const Candidate& b) { return a.second > b.second; });
  std::vector<Candidate> summed;
  for (const auto& [worth, key] : by_key) {
    if (summed.empty() || summed.back().second != key) summed.emplace_back(0, key);
    summed.back().first +=
        worth * saturated(k_usual_count, Posting{key}.bytes() / index.mean_bytes());
  }
  const auto kept = static_cast<std::ptrdiff_t>(std::min(summed.size(), effort.candidates));
  std::partial_sort(summed.begin(), summed.begin() + kept, summed.end(), std::greater());
  summed.resize(kept);
  return summed;
}

}  // namespace

double saturated(double count, double relative_size) {
  return count * (k_saturation + 1) /
         (count + k_saturation * (1 - k_length_effect + k_length_effect * relative_size));
}

std::vector<Asked> look_up(IndexReader& index, std::string_view text) {
  std::vector<Asked> asked;
  for (QueryTerm& term : query_terms(head_of(text, k_max_query_bytes))) {
    const std::int64_t frequency = index.frequency(term.term);
    const double imagined = is_everyday_stem(term.term) ? k_imagined_everyday : k_imagined_other;
    const double rarity = std::log((index.records() + k_imagined_records) /
                                   (static_cast<double>(frequency) + imagined));
    asked.push_back({std::move(term), frequency, rarity});
  }
  return asked;
}

Match match_of(IndexReader& index, std::int64_t id, const std::vector<Asked>& asked) {
  Match match{.id = id};
  const std::string terms = index.terms_of(id);
  const double relative_size = static_cast<double>(terms.size()) / index.mean_bytes();
  for (const Asked& term : asked) {
    const TermUse use = term.frequency == 0 ? TermUse() : use_of(terms, term.term);
    const double count = use.count + (use.in_heading ? k_heading_count : 0);
    match.uses.push_back(use);
    match.scores.push_back(term.worth() * saturated(count, relative_size));
    match.score += match.scores.back();
  }
  return match;
}

std::vector<Match> find_matches(IndexReader& index, const std::vector<Asked>& asked,
                                Effort effort) {
  std::vector<Match> matches;
  for (const auto& [guess, key] : candidates(index, asked, effort)) {
    matches.push_back(match_of(index, Posting{key}.id(), asked));
  }
  std::stable_sort(matches.begin(), matches.end(),
                   [](const Match& a, const Match& b) { return a.score > b.score; });
  return matches;
}

double standing_of(const Record& record) {
  const double kind_factor = record.kind == "session" ? 0.6 : record.kind == "note" ? 0.95 : 1;
  const double factor = kind_factor * (record.trusted ? k_approved_factor : 1) *
                        (1 + k_strength_effect * (strength_now(record) - 1));
  // Rounded, or the milliseconds between two records' fading would order equal matches.
  return std::round(factor * 1000) / 1000;
}

Hit hit_of(Record record, const Match& match, const std::vector<Asked>& asked) {
  const double score = match.score * standing_of(record);
  Hit hit{std::move(record), score, {}};
  for (std::size_t i = 0; i < asked.size(); ++i) {
    if (match.uses[i].count > 0 && !is_in(asked[i].word, hit.words)) {
      hit.words.push_back(asked[i].word);
    }
  }
  return hit;
}

void keep_best(std::vector<Hit>& hits, std::size_t limit) {
  std::stable_sort(hits.begin(), hits.end(),
                   [](const Hit& a, const Hit& b) { return a.score > b.score; });
  hits.resize(std::min(hits.size(), limit));
}

std::vector<Hit> best_matches(IndexReader& index, std::string_view query, const Filter& filter,
                              const RecordSource& source) {
  constexpr std::size_t k_spare = 300;
  // A filter may pass only a few of the matches.
  const bool is_narrow = filter.only_trusted || filter.only_awaiting_review;
  const std::size_t limit = std::min<std::size_t>(filter.limit, 1'000'000);
  const std::vector<Asked> asked = look_up(index, query);
  std::vector<Hit> hits;
  for (const Match& match :
       find_matches(index, asked, {100'000, limit + k_spare * (is_narrow ? 30 : 1), true})) {
    if (hits.size() == limit + k_spare / 10) break;
    if (auto record = source(match.id)) {
      hits.push_back(hit_of(std::move(*record), match, asked));
    }
  }
  keep_best(hits, limit);
  return hits;
}

}  // namespace belay::memory
