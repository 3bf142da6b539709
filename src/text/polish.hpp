// Polish, for which Debian's libstemmer has no algorithm.
#pragma once

#include <string>
#include <string_view>

namespace belay {

/// Weighs the signs that a text is Polish against those that it is English.
class PolishSigns {
 public:
  void count(std::string_view as_written, std::string_view folded);
  [[nodiscard]] bool wins() const { return polish_ > 0 && polish_ >= english_; }

 private:
  int polish_ = 0;
  int english_ = 0;
};

/// A light stem of a lower-case word without accents.
std::string polish_stem(std::string_view word);

}  // namespace belay
