#include "memory/relevance.hpp"

#include <cmath>

#include "util/paths.hpp"

namespace belay::memory {
namespace {

constexpr Effort k_effort{.postings = 3000, .candidates = 32};
constexpr std::size_t k_max_cues = 4;

/// A long prompt is judged by its best stretch of about a sentence.
constexpr std::size_t k_stretch = 14;
constexpr double k_prompt_floor = 13.5;
/// Several middling words say more than a couple of rare ones.
constexpr double k_word_bonus = 2;
/// More stretches give chance more tries.
constexpr double k_length_cost = 4;
/// What a word of the prompt that the record lacks counts against it.
constexpr double k_miss_cost = 0.3;
/// Beside a much better match, a weak one is only noise.
constexpr double k_share_of_best = 0.7;

/// Meaning tips a match by words that is near the floor, either way.
constexpr double k_meaning_weight = 0.5;
constexpr double k_most_from_meaning = 4;
/// The closeness that a record needs with no help from words.
constexpr double k_meaning_floor = 3;
constexpr double k_meaning_floor_growth = 1.2;
constexpr double k_fewest_records = 10;
/// A couple of words are close to anything on their subject.
constexpr double k_least_words_for_meaning = 3;
constexpr std::size_t k_meaning_effort = 8;

constexpr double k_command_floor = 8;
constexpr double k_heading_bonus = 6;
/// A file that more records name is a kind of file, like README.md.
constexpr std::size_t k_max_naming_records = 4;

double evidence_for_prompt(const Match& match, const std::vector<Asked>& asked) {
  const std::size_t size = std::min(asked.size(), k_stretch);
  double best = 0;
  for (std::size_t start = 0; start + size <= asked.size(); ++start) {
    double evidence = 0;
    double words = 0;
    double heading_words = 0;
    double missed = 0;
    for (std::size_t i = start; i < start + size; ++i) {
      if (match.uses[i].count == 0) {
        missed += asked[i].worth();
      } else {
        evidence += match.scores[i] + k_word_bonus * asked[i].weight;
        words += asked[i].weight;
        if (match.uses[i].in_heading) heading_words += asked[i].weight;
      }
    }
    // Three words of the heading name the subject, whatever else is said around them.
    evidence -= k_miss_cost * missed * std::clamp((3 - heading_words) / 2, 0.0, 1.0);
    // One shared word is never enough, however rare.
    if (words > 1.6) best = std::max(best, evidence);
  }
  return best -
         k_length_cost * std::log(static_cast<double>(asked.size()) / static_cast<double>(size));
}

/// Records that mean the same in other words, or in another language.
void add_hits_by_meaning(std::vector<Hit>& hits, IndexReader& index,
                         const std::vector<Asked>& asked, const RecordSource& source,
                         const Meaning& meaning) {
  double words = 0;
  for (const Asked& term : asked) words += term.weight;
  if (words < k_least_words_for_meaning) return;
  const double floor = k_meaning_floor + k_meaning_floor_growth *
                                             std::log(std::max(index.records(), k_fewest_records));
  for (const Close& close : meaning.closest(k_meaning_effort)) {
    if (close.closeness < floor) break;
    auto record = source(close.id);
    if (!record || record->updated != close.updated) continue;
    hits.push_back(hit_of(std::move(*record), match_of(index, close.id, asked), asked));
    hits.back().score += close.closeness;
  }
}

std::vector<Hit> hits_for_prompt(IndexReader& index, std::string_view prompt,
                                 const RecordSource& source, const Meaning* meaning) {
  const std::vector<Asked> asked = look_up(index, prompt);
  const double floor = k_prompt_floor + std::log(index.records());
  // About as close as a few shared words bring a record on another subject.
  constexpr double k_by_chance = 5.5;
  std::vector<Hit> hits;
  for (const Match& match : find_matches(index, asked, k_effort)) {
    const double spare = evidence_for_prompt(match, asked) - floor;
    if (spare < (meaning != nullptr ? -k_most_from_meaning : 0)) continue;
    if (!hits.empty() && match.score < k_share_of_best * hits.front().score) break;
    const auto close = meaning != nullptr ? meaning->stored(match.id) : std::nullopt;
    const double leaning = close ? k_meaning_weight * (close->closeness - k_by_chance) : 0;
    if (spare < 0 && spare + leaning < 0) continue;
    auto record = source(match.id);
    if (record && spare + (close && close->updated == record->updated ? leaning : 0) >= 0) {
      hits.push_back(hit_of(std::move(*record), match, asked));
    }
  }
  if (hits.empty() && meaning != nullptr) add_hits_by_meaning(hits, index, asked, source, *meaning);
  return hits;
}

/// The runs of characters that can make up a path or a command's word.
Views words_in(std::string_view text) {
  Views words = split(text, " \t\r\n`'\"()[]{}<>,;:*=|");
  for (std::string_view& word : words) {
    while (word.size() > 1 && contains(".!?", word.substr(word.size() - 1))) word.remove_suffix(1);
    if (word.starts_with("./")) word.remove_prefix(2);
  }
  return words;
}

std::string text_of(const Record& record) {
  return join(Strings{record.title, join(record.tags, " "), record.body}, "\n");
}

bool quotes_command(const Record& record, const Views& command) {
  const std::string text = text_of(record);
  const Views words = words_in(text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (name_of(words[i]) == name_of(command[0]) &&
        (command.size() == 1 || (i + 1 < words.size() && words[i + 1] == command[1]))) {
      return true;
    }
  }
  return false;
}

/// The record must have the command's opening words in its heading, or quote them.
std::vector<Hit> hits_for_command(IndexReader& index, std::string_view line,
                                  const RecordSource& source) {
  constexpr std::size_t k_telling_words = 5;
  Views words = words_in(line);
  if (words.empty()) return {};
  words.resize(std::min(words.size(), k_telling_words));
  words[0] = name_of(words[0]);
  const std::vector<Asked> asked = look_up(index, join(words, " "));
  if (asked.empty() || asked[0].frequency == 0) return {};
  const bool has_verb = words.size() > 1 && !words[1].starts_with('-');
  const std::size_t opening =
      query_terms(fmt::format("{} {}", words[0], has_verb ? words[1] : "")).size();
  // Hardly any other record knows this program, so its name is enough.
  const bool is_own_tool = asked[0].frequency <= 2 && asked[0].word.size() > 3;

  std::vector<Hit> hits;
  for (const Match& match : find_matches(index, asked, k_effort)) {
    double evidence = 0;
    std::size_t headed = 0;
    for (std::size_t i = 0; i < asked.size(); ++i) {
      if (match.uses[i].count > 0) evidence += asked[i].worth();
      if (i < opening && match.uses[i].in_heading) ++headed;
    }
    const bool is_subject = headed > 0 && headed == opening;
    if (headed > 0) evidence += k_heading_bonus * (is_subject ? 1 : 0.5);
    if (is_own_tool && match.uses[0].in_heading) evidence += k_heading_bonus / 2;
    if (match.uses[0].count == 0 || evidence < k_command_floor + std::log(index.records()))
      continue;
    auto record = source(match.id);
    if (record && (is_subject || quotes_command(*record, words))) {
      hits.push_back(hit_of(std::move(*record), match, asked));
    }
  }
  return hits;
}

std::vector<Hit> hits_for_path(IndexReader& index, std::string_view path,
                               const RecordSource& source) {
  // A bare word like `build` in a record is rarely the file of that name.
  const bool is_plain_word = name_of(path) == lower_ascii(name_of(path)) &&
                             name_of(path).find_first_of("._-") == std::string_view::npos;
  const std::vector<Asked> asked = look_up(index, name_of(path));
  if (std::any_of(asked.begin(), asked.end(), [](const Asked& a) { return a.frequency == 0; })) {
    return {};
  }
  const std::string rooted = fmt::format("/{}", path);
  std::vector<Hit> by_path;
  std::vector<Hit> by_name;
  for (const Match& match : find_matches(index, asked, k_effort)) {
    if (is_in(0.0, match.scores)) continue;
    auto record = source(match.id);
    const std::string text = record ? text_of(*record) : "";
    std::string_view longest;
    for (const std::string_view word : words_in(text)) {
      if (word.size() > longest.size() && rooted.ends_with(word) &&
          (word.starts_with('/') || rooted[rooted.size() - word.size() - 1] == '/')) {
        longest = word;
      }
    }
    const bool has_folder = contains(longest, "/");
    if (has_folder || (!longest.empty() && !is_plain_word)) {
      (has_folder ? by_path : by_name).push_back(hit_of(std::move(*record), match, asked));
    }
  }
  return !by_path.empty() || by_name.size() > k_max_naming_records ? by_path : by_name;
}

}  // namespace

std::vector<Hit> sure_matches(IndexReader& index, std::string_view text, Cue cue, std::size_t limit,
                              const RecordSource& source, const Meaning* meaning) {
  if (index.records() == 0) return {};
  Views cues = cue == Cue::prompt ? Views{text} : split(text, cue == Cue::path ? " \n" : "\n");
  cues.resize(std::min(cues.size(), k_max_cues));
  const auto hits_for = [&](std::string_view one) {
    return cue == Cue::prompt    ? hits_for_prompt(index, one, source, meaning)
           : cue == Cue::command ? hits_for_command(index, one, source)
                                 : hits_for_path(index, one, source);
  };
  std::vector<Hit> hits;
  for (const std::string_view one : cues) {
    for (Hit& hit : hits_for(one)) {
      const auto is_same = [&](const Hit& other) { return other.record.id == hit.record.id; };
      if (std::none_of(hits.begin(), hits.end(), is_same)) hits.push_back(std::move(hit));
    }
  }
  keep_best(hits, limit);
  return hits;
}

}  // namespace belay::memory
