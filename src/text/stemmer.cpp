#include "text/stemmer.hpp"

#include <libstemmer.h>
#include <utf8proc.h>

#include <memory>

#include "util/strings.hpp"

namespace belay {
namespace {

class Snowball {
 public:
  explicit Snowball(const char* language)
      : stemmer_(sb_stemmer_new(language, "UTF_8"), sb_stemmer_delete) {}

  std::string operator()(std::string_view word) {
    const sb_symbol* stemmed =
        sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                        static_cast<int>(word.size()));
    if (stemmed == nullptr) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(stemmed),
            static_cast<std::size_t>(sb_stemmer_length(stemmer_.get()))};
  }

 private:
  std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)> stemmer_;
};

/// Snowball leaves some forms of one noun apart: деплой and деплоя, ошибка and ошибок.
std::string evened_out(std::string stemmed) {
  constexpr std::size_t k_letter = 2;
  while (stemmed.size() > 3 * k_letter &&
         is_listed(tail_of(stemmed, k_letter), "а е и й о у ы ь ю я")) {
    stemmed.resize(stemmed.size() - k_letter);
  }
  if (stemmed.size() > 4 * k_letter && (stemmed.ends_with("ок") || stemmed.ends_with("ек"))) {
    stemmed.erase(stemmed.size() - 2 * k_letter, k_letter);
  }
  return stemmed;
}

}  // namespace

std::string stem(std::string_view word) {
  if (word.starts_with('\xD0') || word.starts_with('\xD1')) {
    thread_local Snowball russian("russian");
    return evened_out(russian(word));
  }
  if (word.empty() || !is_letter(word.front())) return std::string(word);
  thread_local Snowball english("english");
  return english(word);
}

std::string analyser_identity() {
  // libstemmer tells no version, so it is known by words whose stems have changed between releases.
  std::string identity = utf8proc_unicode_version();
  for (const std::string_view word :
       split("added pasted universal lateral emergency organic geologist evening skis ёлками")) {
    identity += stem(word);
  }
  return fingerprint(identity);
}

}  // namespace belay
