#include "text/polish.hpp"

#include <array>

#include "util/strings.hpp"

namespace belay {
namespace {

constexpr std::size_t k_shortest_stem = 3;

struct Ending {
  std::string_view text;
  /// The consonant that the ending had softened: raport, raporcie.
  std::string_view restored;
};

// Longest first. The first that fits is taken.
constexpr auto k_endings = std::to_array<Ending>({
    {"owaniami"}, {"owaniach"},  {"owaniem"},    {"owania"},   {"owanie"},   {"owaniu"},
    {"ujemy"},    {"ujesz"},     {"owych"},      {"owego"},    {"owymi"},    {"eniem"},
    {"aniem"},    {"owac"},      {"owal"},       {"owej"},     {"owym"},     {"enie"},
    {"enia"},     {"eniu"},      {"anie"},       {"ania"},     {"aniu"},     {"iami"},
    {"iach"},     {"dzie", "d"}, {"scie", "st"}, {"cie", "t"}, {"rze", "r"}, {"ami"},
    {"ach"},      {"owi"},       {"owa"},        {"owe"},      {"owy"},      {"ego"},
    {"emu"},      {"ych"},       {"ich"},        {"ymi"},      {"imi"},      {"iem"},
    {"uje"},      {"ce", "k"},   {"ek", "k"},    {"ow"},       {"om"},       {"em"},
    {"ej"},       {"ym"},        {"im"},         {"ie"},       {"uj"},       {"aj"},
    {"ac"},       {"yc"},        {"ic"},         {"en"},
});

bool is_vowel(char c) {
  return std::string_view("aeiouy").find(c) != std::string_view::npos;
}

bool has_polish_letter(std::string_view word) {
  static constexpr std::array k_letters = {"ą", "ć", "ę", "ł", "ń", "ś", "ź", "ż",  "Ą",
                                           "Ć", "Ę", "Ł", "Ń", "Ś", "Ź", "Ż", "ów", "\u0328"};
  return std::any_of(k_letters.begin(), k_letters.end(), [&](const char* letter) {
    return word.find(letter) != std::string_view::npos;
  });
}

bool has_polish_spelling(std::string_view word) {
  for (const char* inside : {"cz", "sz", "rz", "cj", "dz"}) {
    if (word.find(inside) != std::string_view::npos) return true;
  }
  for (const char* ending :
       {"uj", "aj", "ej", "ych", "ego", "owac", "owy", "owe", "nie", "ami", "ki"}) {
    if (word.size() > 4 && word.ends_with(ending)) return true;
  }
  return false;
}

}  // namespace

void PolishSigns::count(std::string_view as_written, std::string_view folded) {
  if (is_listed(folded, "the and of is in for with it this that you what how are please")) {
    ++english_;
  } else if (is_listed(folded, "w z na nie sie jest jak dla oraz ze po od tym tej przy aby zeby") ||
             has_polish_spelling(folded) ||
             (as_written.size() != folded.size() && has_polish_letter(as_written))) {
    ++polish_;
  }
}

std::string polish_stem(std::string_view word) {
  std::string stem(word);
  for (const Ending& ending : k_endings) {
    if (word.ends_with(ending.text) &&
        word.size() + ending.restored.size() >= ending.text.size() + k_shortest_stem) {
      stem.replace(stem.size() - ending.text.size(), ending.text.size(), ending.restored);
      break;
    }
  }
  while (stem.size() > k_shortest_stem && is_vowel(stem.back())) stem.pop_back();
  // The last vowel alternates between forms: błąd, błędu.
  if (stem.size() > k_shortest_stem && stem[stem.size() - 2] == 'a') stem[stem.size() - 2] = 'e';
  return stem;
}

}  // namespace belay
