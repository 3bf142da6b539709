#include "memory/fusion.hpp"

namespace belay::memory {
namespace {

/// So many of the best by each method are read closely.
constexpr std::size_t k_read_by_words = 40;
constexpr std::size_t k_read_by_meaning = 100;
constexpr std::size_t k_scan_effort = 400;
/// Some record is always the closest. One that shares no word must be closer than chance makes it.
constexpr double k_least_meaning = 5;
/// Against the same words, which a model that knows a language poorly must not outvote.
constexpr double k_meaning_weight = 0.6;
constexpr double k_foreign_weight = 2;

/// Words that no record has are most often another language's, which only meaning can match.
double foreign_share(const std::vector<Asked>& asked) {
  double all = 0;
  double unknown = 0;
  for (const Asked& term : asked) {
    all += term.weight;
    if (term.frequency == 0) unknown += term.weight;
  }
  return all > 0 ? unknown / all : 0;
}

void add_meaning(std::vector<Hit>& hits, const Meaning& meaning, double foreign) {
  const double weight = k_meaning_weight + k_foreign_weight * foreign * foreign;
  Strings texts;
  texts.reserve(hits.size());
  // The title counts three times, as it does word for word.
  for (const Hit& hit : hits)
    texts.push_back(fmt::format("{0} {0} {1}", hit.record.title, text_to_embed(hit.record)));
  const std::vector<double> of_words = meaning.of_words(texts, foreign);
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const double as_whole = meaning.stored(hits[i].record.id).value_or(Close()).closeness;
    const double sum = of_words[i] + std::max(0.0, as_whole);
    if (!hits[i].words.empty() || sum >= k_least_meaning)
      hits[i].score += standing_of(hits[i].record) * weight * sum;
  }
  std::erase_if(hits, [](const Hit& hit) { return hit.score == 0; });
}

}  // namespace

std::vector<Hit> best_fused_matches(IndexReader& index, const Meaning& meaning,
                                    std::string_view query, const Filter& filter,
                                    const RecordSource& source) {
  Filter wider = filter;
  wider.limit = std::max(filter.limit, k_read_by_words);
  std::vector<Hit> hits = best_matches(index, query, wider, source);
  // The rest of a long list keeps its order by words.
  const auto read = static_cast<std::ptrdiff_t>(std::min(hits.size(), k_read_by_words));
  std::vector<Hit> rest(hits.begin() + read, hits.end());
  hits.resize(read);

  const std::vector<Asked> asked = look_up(index, query);
  for (const Close& close : meaning.closest(k_scan_effort)) {
    if (hits.size() == read + k_read_by_meaning) break;
    const auto is_it = [&](const Hit& hit) { return hit.record.id == close.id; };
    if (std::any_of(hits.begin(), hits.end(), is_it)) continue;
    if (auto record = source(close.id)) {
      std::erase_if(rest, is_it);
      hits.push_back(hit_of(std::move(*record), match_of(index, close.id, asked), asked));
    }
  }

  add_meaning(hits, meaning, foreign_share(asked));
  hits.insert(hits.end(), rest.begin(), rest.end());
  keep_best(hits, filter.limit);
  return hits;
}

}  // namespace belay::memory
