#include "text/model/tokeniser.hpp"

#include <utility>

#include "text/model/characters.hpp"
#include "text/model/trie.hpp"

namespace belay {
namespace {

/// At most `count` characters, as valid UTF-8.
std::string opening_characters(std::string_view text, std::size_t count) {
  std::string opening;
  for (; count > 0 && !text.empty(); --count) {
    const Character character = first_character(text);
    opening += character.code == 0xFFFD ? "\uFFFD" : character.bytes;
    text.remove_prefix(character.bytes.size());
  }
  return opening;
}

struct Prefix {
  std::size_t size = 0;
  std::uint32_t token = 0;
};

Prefix longest_prefix(std::string_view trie, std::string_view text) {
  Prefix longest;
  visit_prefixes(trie, text,
                 [&](std::size_t size, TrieValue value) { longest = {size, value.token}; });
  return longest;
}

/// Adds the added tokens in the text, and hands what lies between them to `add_rest`.
template <typename AddRest>
void split_at_added(Tokens& tokens, std::string_view added, std::string_view text,
                    const AddRest& add_rest) {
  std::size_t done = 0;
  for (std::size_t at = 0; at < text.size();) {
    const auto [size, token] = longest_prefix(added, text.substr(at));
    const std::size_t start = std::exchange(at, at + std::max<std::size_t>(size, 1));
    if (size == 0 ||
        ((token & k_whole_word_only) != 0 && (last_character(text.substr(0, start)).is_of_word() ||
                                              first_character(text.substr(at)).is_of_word()))) {
      continue;
    }
    const std::string_view before = text.substr(done, start - done);
    add_rest((token & k_takes_left_white) != 0 ? without_trailing_white(before) : before);
    tokens.push_back(token & k_token_bits);
    if ((token & k_takes_right_white) != 0) {
      at = text.size() - without_leading_white(text.substr(at)).size();
    }
    done = at;
  }
  add_rest(text.substr(done));
}

}  // namespace

Tokeniser::Tokeniser(Unpacker& parts)
    : settings_(parts.value<TokeniserSettings>()),
      continuation_prefix_(parts.text()),
      added_raw_(parts.text()),
      added_normalised_(parts.text()),
      pre_tokeniser_(unpack_steps(parts.text())),
      normaliser_(unpack_steps(parts.text())),
      vocabulary_(parts.text()) {}

Tokens Tokeniser::tokens(std::string_view text) const {
  Tokens tokens;
  const auto add_normalised = [&](std::string_view part) {
    for (const std::string& piece : pre_tokenise(pre_tokeniser_, part)) {
      settings_.is_unigram != 0 ? add_unigrams(tokens, piece) : add_word_pieces(tokens, piece);
    }
  };
  split_at_added(tokens, added_raw_, opening_characters(text, settings_.max_characters),
                 [&](std::string_view part) {
                   split_at_added(tokens, added_normalised_, normalise(normaliser_, part),
                                  add_normalised);
                 });
  tokens.resize(std::min<std::size_t>(tokens.size(), settings_.max_tokens));
  std::erase(tokens, settings_.unknown_token);
  return tokens;
}

/// The most probable way to cut the piece, by Viterbi's method.
void Tokeniser::add_unigrams(Tokens& tokens, std::string_view piece) const {
  constexpr double k_unknown_penalty = 10;
  struct Path {
    double score = 0;
    Prefix last;
  };
  std::vector<Path> best(piece.size() + 1);
  std::size_t start = 0;
  const auto extend = [&](Prefix step, double score) {
    Path& path = best[start + step.size];
    score += best[start].score;
    if (path.last.size == 0 || score > path.score) path = {score, step};
  };
  visit_characters(piece, [&](Character character) {
    bool is_known = false;
    visit_prefixes(vocabulary_, piece.substr(start), [&](std::size_t size, TrieValue value) {
      extend({size, value.token}, value.score);
      is_known |= size == character.bytes.size();
    });
    if (!is_known) {
      extend({character.bytes.size(), settings_.unknown_token},
             settings_.lowest_score - k_unknown_penalty);
    }
    start += character.bytes.size();
  });
  const auto first = std::ssize(tokens);
  for (std::size_t end = piece.size(); best[end].last.size > 0; end -= best[end].last.size) {
    const std::uint32_t token = best[end].last.token;
    // A run of unknown characters is one token.
    if (token != settings_.unknown_token || end == piece.size() || tokens.back() != token)
      tokens.push_back(token);
  }
  std::reverse(tokens.begin() + first, tokens.end());
}

/// The longest piece each time. A word with any unknown part is unknown as a whole.
void Tokeniser::add_word_pieces(Tokens& tokens, std::string_view word) const {
  if (count_characters(word) > settings_.longest_word)
    return tokens.push_back(settings_.unknown_token);
  const std::size_t before = tokens.size();
  for (std::string_view prefix; !word.empty(); prefix = continuation_prefix_) {
    const auto [size, token] = longest_prefix(vocabulary_, std::string(prefix).append(word));
    if (size <= prefix.size()) {
      tokens.resize(before);
      return tokens.push_back(settings_.unknown_token);
    }
    tokens.push_back(token);
    word.remove_prefix(size - prefix.size());
  }
}

}  // namespace belay
