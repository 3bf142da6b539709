#include "memory/near_words.hpp"

#include <cmath>
#include <map>

#include "memory/ranking.hpp"

namespace belay::memory {
namespace {

/// Unrelated words reach this cosine.
constexpr float k_chance_cosine = 0.4F;
/// More tokens than this are a phrase in a script without spaces.
constexpr std::size_t k_longest_word = 5;
/// The texts were picked for the query, so they overstate how common its words are.
constexpr double k_texts_per_candidate = 3;
constexpr double k_imagined_texts = 100;

/// Each with its count. A word of several tokens counts half as itself and half as its pieces,
/// which is how `chown` meets "owner".
using Units = std::map<Tokens, double>;

Units units_of(WordEmbedder& embedder, std::string_view text) {
  Units units;
  embedder.visit_words(text, [&](const Tokens& word) {
    const bool has_pieces = word.size() > 1 && word.size() <= k_longest_word;
    if (has_pieces) units[word] += 0.5;
    for (const std::uint32_t token : word) units[{token}] += has_pieces ? 0.5 : 1;
  });
  return units;
}

/// A model gives filler short vectors, which is all that tells it in a language the texts lack.
std::vector<std::pair<Embedding, double>> weighted_units(WordEmbedder& embedder,
                                                         std::string_view query, double foreign) {
  std::vector<std::pair<Embedding, double>> weighted;
  double counts = 0;
  double weights = 0;
  for (const auto& [unit, count] : units_of(embedder, query)) {
    Embedding vector = embedder.sum(unit);
    const double weight = std::min(count, 1.0) * std::pow(dot(vector, vector), foreign / 2);
    if (!std::isnormal(weight)) continue;
    counts += std::min(count, 1.0);
    weights += weight;
    make_unit(vector);
    weighted.emplace_back(std::move(vector), weight);
  }
  for (auto& [vector, weight] : weighted) weight *= counts / weights;
  return weighted;
}

/// How one unit of the query is used in one text.
struct Use {
  /// Of the nearest unit there: 1 for the same one.
  double likeness = 0;
  double sum = 0;
};

}  // namespace

std::vector<double> score_near_words(WordEmbedder& embedder, std::string_view query, double foreign,
                                     const Strings& texts) {
  const auto asked = weighted_units(embedder, query, foreign);

  std::map<Tokens, std::vector<std::pair<std::size_t, double>>> holders;
  std::vector<double> sizes;
  double mean_size = 0;
  for (const std::string& text : texts) {
    const Units units = units_of(embedder, text);
    for (const auto& [unit, count] : units) holders[unit].emplace_back(sizes.size(), count);
    mean_size += sizes.emplace_back(units.size()) / static_cast<double>(texts.size());
  }

  std::vector<std::vector<Use>> uses(asked.size(), std::vector<Use>(texts.size()));
  for (const auto& [unit, places] : holders) {
    const Embedding vector = embedder.embed(unit);
    for (std::size_t i = 0; i < asked.size(); ++i) {
      const double likeness =
          (dot(vector, asked[i].first) - k_chance_cosine) / (1 - k_chance_cosine);
      if (likeness <= 0) continue;
      for (const auto& [text, count] : places) {
        uses[i][text].likeness = std::max(uses[i][text].likeness, likeness);
        uses[i][text].sum += likeness * count;
      }
    }
  }

  std::vector<double> scores(texts.size());
  const double population =
      k_texts_per_candidate * static_cast<double>(texts.size()) + k_imagined_texts;
  for (std::size_t i = 0; i < asked.size(); ++i) {
    double best = 0;
    double total = 0;
    for (const Use& use : uses[i]) {
      best = std::max(best, use.likeness);
      total += use.likeness;
    }
    if (best == 0) continue;
    // A translation is never as near as the word itself, so the nearest one found is lifted.
    const double worth =
        asked[i].second * std::log(population / (total / best + 0.5)) / std::sqrt(best);
    for (std::size_t text = 0; text < texts.size(); ++text) {
      if (const auto [likeness, sum] = uses[i][text]; likeness > 0)
        scores[text] += worth * likeness * saturated(sum / likeness, sizes[text] / mean_size);
    }
  }
  return scores;
}

}  // namespace belay::memory
