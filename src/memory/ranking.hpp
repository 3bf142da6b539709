// Which records answer a text best: BM25, over candidates from the text's rarest terms.
#pragma once

#include <optional>

#include "memory/index.hpp"
#include "memory/store.hpp"
#include "memory/terms.hpp"

namespace belay::memory {

struct Asked : QueryTerm {
  std::int64_t frequency = 0;
  /// The surprise, in nats, of finding the term in a record by chance.
  double rarity = 0;

  [[nodiscard]] double worth() const { return weight * rarity; }
};

struct Match {
  std::int64_t id = 0;
  double score = 0;
  /// For each term asked.
  std::vector<TermUse> uses;
  std::vector<double> scores;
};

/// Bounds the work of a search, whatever the size of the memory.
struct Effort {
  std::int64_t postings = 0;
  std::size_t candidates = 0;
  bool with_recaps = false;
};

/// A record by its id, or nothing if it is not to be shown.
using RecordSource = std::function<std::optional<Record>(std::int64_t id)>;

/// What a count is worth in a text of that size against the mean.
double saturated(double count, double relative_size);

/// In the order of the text.
std::vector<Asked> look_up(IndexReader& index, std::string_view text);
Match match_of(IndexReader& index, std::int64_t id, const std::vector<Asked>& asked);
/// Best first.
std::vector<Match> find_matches(IndexReader& index, const std::vector<Asked>& asked, Effort effort);
/// The factor on a score for the record's kind, approval and strength.
double standing_of(const Record& record);
Hit hit_of(Record record, const Match& match, const std::vector<Asked>& asked);
void keep_best(std::vector<Hit>& hits, std::size_t limit);

std::vector<Hit> best_matches(IndexReader& index, std::string_view query, const Filter& filter,
                              const RecordSource& source);

}  // namespace belay::memory
