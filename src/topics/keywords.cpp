#include "topics/keywords.hpp"

#include <functional>

#include "topics/profiles.hpp"

namespace belay {
namespace {

/// Longer keywords claim their text first, so "stack trace" leaves nothing for "trace".
Strings keywords_found(const Strings& keywords, const PhraseFinder& text) {
  std::vector<std::pair<const std::string*, std::vector<Span>>> found;
  for (const std::string& keyword : keywords) {
    if (auto spans = text.find(keyword); !spans.empty())
      found.emplace_back(&keyword, std::move(spans));
  }
  const auto length = [](const auto& hit) { return hit.second[0].end - hit.second[0].start; };
  std::stable_sort(found.begin(), found.end(),
                   [&](const auto& a, const auto& b) { return length(a) > length(b); });
  Strings words;
  std::vector<Span> claimed;
  for (const auto& [keyword, spans] : found) {
    const auto is_free = [&](Span span) {
      return std::none_of(claimed.begin(), claimed.end(), [&](Span taken) {
        return taken.start <= span.start && span.end <= taken.end;
      });
    };
    if (std::none_of(spans.begin(), spans.end(), is_free)) continue;
    words.push_back(*keyword);
    claimed.insert(claimed.end(), spans.begin(), spans.end());
  }
  return words;
}

template <typename WordsOf>
std::vector<Match> ranked(const std::vector<Profile>& profiles, const PhraseFinder& text,
                          WordsOf words_of) {
  std::vector<Match> matches;
  matches.reserve(profiles.size());
  for (const Profile& profile : profiles) {
    const Strings words = keywords_found(words_of(profile), text);
    matches.push_back({&profile, words, words.size()});
  }
  sort_best_first(matches);
  return matches;
}

Strings name_and_keywords(const Profile& profile, const Analysis& text) {
  Strings words = profile.keywords;
  // "Speed up the inbox page" does not ask for belay's inbox.
  if (profile.name != k_inbox_profile || !words.empty() || text.positions == 1)
    words.push_back(profile.name);
  return words;
}

Strings example_words(const Profile& profile) {
  // Short words are mostly "the" and its kin, in any language.
  constexpr std::size_t k_shortest_bytes = 4;
  Strings words;
  for (const std::string& example : profile.examples) {
    for (Term& term : analyse(example).terms) {
      if (term.word.size() >= k_shortest_bytes) words.push_back(std::move(term.word));
    }
  }
  return words;
}

}  // namespace

void sort_best_first(std::vector<Match>& matches) {
  std::stable_sort(matches.begin(), matches.end(),
                   [](const Match& a, const Match& b) { return a.score > b.score; });
}

std::vector<Match> match_keywords(const std::vector<Profile>& profiles, const PhraseFinder& text) {
  return ranked(profiles, text, std::mem_fn(&Profile::keywords));
}

std::vector<Match> match_names(const std::vector<Profile>& profiles, const PhraseFinder& text) {
  return ranked(profiles, text, [&](const Profile& profile) {
    return name_and_keywords(profile, text.analysis());
  });
}

std::vector<Match> match_examples(const std::vector<Profile>& profiles, const PhraseFinder& text) {
  return ranked(profiles, text, example_words);
}

}  // namespace belay
