#include "text/wording.hpp"

#include "util/strings.hpp"

namespace belay {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_ideograph_at(std::string_view text, std::size_t at) {
  return at < text.size() && static_cast<unsigned char>(text[at]) >= 0xE3;
}

/// Where `choice` ends if it stands at `at`, else npos.
std::size_t match_choice(std::string_view words, std::size_t at, std::string_view choice) {
  for (std::size_t i = 0; i < choice.size(); ++i) {
    if (choice[i] == '*') return std::min(words.find(' ', at), words.size());
    if (is_ideograph_at(choice, i) && at < words.size() && words[at] == ' ') ++at;
    if (at == words.size() || words[at] != choice[i]) return npos;
    ++at;
  }
  return at == words.size() || words[at] == ' ' || is_ideograph_at(words, at) ? at : npos;
}

std::size_t next_word(std::string_view words, std::size_t at) {
  at += is_ideograph_at(words, at) ? 3 : std::min(words.find(' ', at), words.size()) - at;
  return at < words.size() && words[at] == ' ' ? at + 1 : at;
}

/// Calls `visit(start, end)` for each place where a choice stands, until it returns true.
template <typename Visit>
bool for_each_place(std::string_view words, std::string_view choices, Visit visit) {
  while (!choices.empty()) {
    const std::string_view choice = choices.substr(0, choices.find('|'));
    choices.remove_prefix(std::min(choice.size() + 1, choices.size()));
    const bool is_chinese = is_ideograph_at(choice, 0);
    const std::string_view lead = choice.substr(0, is_chinese ? 3 : choice.find('*'));
    for (auto at = words.find(lead); at != npos; at = words.find(lead, at + 1)) {
      if (at > 0 && words[at - 1] != ' ' && !is_chinese) continue;
      const std::size_t end = match_choice(words, at, choice);
      if (end != npos && visit(at, end)) return true;
    }
  }
  return false;
}

}  // namespace

bool find_wording(std::string_view words, const Wording& wording,
                  bool (*accept)(const WordingMatch&)) {
  return for_each_place(words, wording.first, [&](std::size_t start, std::size_t end) {
    const std::string_view before = trim(words.substr(0, start));
    const std::string_view rest = trim(words.substr(end));
    if (wording.second.empty()) return accept({before, "", rest});
    std::size_t reach = 0;
    for (int i = 0; i < wording.gap && reach < rest.size() && rest[reach] != ';'; ++i)
      reach = next_word(rest, reach);
    constexpr std::size_t k_longest_choice = 64;
    return for_each_place(rest.substr(0, reach + k_longest_choice), wording.second,
                          [&](std::size_t from, std::size_t to) {
                            return from <= reach &&
                                   accept({before, trim(rest.substr(0, from)),
                                           trim(rest.substr(to)), rest.substr(from, to - from)});
                          });
  });
}

bool says(std::string_view words, std::string_view choices) {
  return for_each_place(words, choices, [](std::size_t, std::size_t) { return true; });
}

bool starts_with_any(std::string_view words, std::string_view choices) {
  return for_each_place(words, choices, [](std::size_t start, std::size_t) { return start == 0; });
}

bool ends_with_any(std::string_view words, std::string_view choices) {
  return for_each_place(words, choices,
                        [&](std::size_t, std::size_t end) { return end == words.size(); });
}

}  // namespace belay
