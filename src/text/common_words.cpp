#include "text/common_words.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace belay {
namespace {

/// A set of space-separated words, hashed by the compiler so that a hook builds nothing.
class WordSet {
 public:
  consteval explicit WordSet(std::string_view words) : words_(words) {
    for (std::size_t at = 0; at < words.size(); at += word_at(at).size() + 1) {
      starts_[slot_of(word_at(at))] = static_cast<std::uint16_t>(at + 1);
    }
  }

  [[nodiscard]] bool has(std::string_view word) const { return starts_[slot_of(word)] != 0; }

 private:
  [[nodiscard]] constexpr std::string_view word_at(std::size_t at) const {
    return words_.substr(at, std::min(words_.find(' ', at), words_.size()) - at);
  }

  [[nodiscard]] constexpr std::size_t slot_of(std::string_view word) const {
    std::size_t slot = 0;
    for (const char c : word) slot = (slot * 31 + static_cast<unsigned char>(c)) % k_slots;
    while (starts_[slot] != 0 && word_at(starts_[slot] - 1) != word) slot = (slot + 1) % k_slots;
    return slot;
  }

  static constexpr std::size_t k_slots = 1021;
  std::string_view words_;
  /// One past each word's offset; 0 for a free slot.
  std::array<std::uint16_t, k_slots> starts_{};
};

constexpr WordSet k_stop_words(
    "a about again also am an and any are aren as at be because been being both but by can cannot "
    "could couldn d did didn do does doesn doing don for from had has hasn have haven having he "
    "hello her here hers hey hi him his how i if in into is isn it its itself just let lets ll m "
    "may me might mine much must my myself need no nor not now of ok okay on onto or our ours "
    "please re really s shall she should shouldn so some such t than thank thanks that the their "
    "them then there these they this those to too us ve very via want was wasn we were what when "
    "where whether which while who whom whose why will with won would wouldn yes you your yours "
    "а бы был была были было быть в вам вас во вот вы где да давай для до его ее если есть еще же "
    "за и из или им их к как какая какие какой когда кто ли мне мной мое мои мой моя мы на надо "
    "нам нас не нет но ну нужно о об он она они оно от по пожалуйста почему при с со спасибо так "
    "там тебе то тут ты у уже что чтобы ета ети ето етого етой етом етот я "
    "的 了 吗 呢 吧 啊 是 在 和 与 或 我 你 他 她 它 们 这 那 请 把 就 也 都 个 "
    "我们 你们 这个 那个 一个 一下 什么 怎么 如何 可以 帮我");

constexpr WordSet k_polish_stop_words(
    "aby albo ale bo by byc byl byla bylo co czy dla dlaczego gdy gdzie go ich ja jak jaki jako "
    "je jego jej jesli jest juz ktora ktore ktory lub ma mam mi mnie moj moja moje na nie o od "
    "oraz po prosze przez przy sa sie ta tak te tego tej ten tym w z za ze zeby");

constexpr WordSet k_everyday_stems(
    "add after all alreadi anoth ask back bad befor best better call chang check code come "
    "command continu creat current day differ done down each end error everi everyth file find "
    "first fix get give go good got help issu keep know last like line list long look make mani "
    "mean more most move name never new next number off old one onli open other out over problem "
    "project put read remov right run same say see set show someth start still stop sure take "
    "tell test thing think time today tri turn two up updat use user way well work write wrong "
    "year alway файл сдела добав код работ нов запуст провер ошибк plik dod kod now zrob "
    "文件 使用 代码 问题 运行");

}  // namespace

bool is_stop_word(std::string_view word, bool is_polish) {
  return k_stop_words.has(word) || (is_polish && k_polish_stop_words.has(word));
}

bool is_everyday_stem(std::string_view stem) {
  return k_everyday_stems.has(stem);
}

}  // namespace belay
