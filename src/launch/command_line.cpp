#include "launch/command_line.hpp"

#include <deque>

namespace belay {
namespace {

enum class Arity : std::uint8_t { unknown, none, one, optional, many };

/// "-5 degrees" and a quoted "--model is ignored" are not.
bool is_flag(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  const std::size_t dashes = name.starts_with("--") ? 2 : 1;
  return name.starts_with('-') && name.size() > dashes && is_letter(name[dashes]) &&
         std::none_of(name.begin(), name.end(), is_space);
}

const OwnFlag* find_own_flag(std::string_view name) {
  const auto* const found = std::find_if(k_own_flags.begin(), k_own_flags.end(),
                                         [&](const OwnFlag& flag) { return flag.name == name; });
  return found == k_own_flags.end() ? nullptr : found;
}

std::string unknown_flag_warning(std::string_view name) {
  Views own;
  for (const OwnFlag& flag : k_own_flags) own.push_back(flag.name);
  const std::string_view meant = nearest(name, own);
  const bool is_typo = head_of(name, 5) == head_of(meant, 5) && name.size() <= meant.size() + 1;
  return fmt::format("unknown flag {} is passed on without a value. {}", name,
                     is_typo ? fmt::format("Did you mean {}?", meant)
                             : fmt::format("If it takes one, write {}=value", name));
}

class Parser {
 public:
  Parser(const Strings& words, const Launcher& launcher)
      : launcher_(launcher), table_(launcher.flag_table()), rest_(words.begin(), words.end()) {}

  CommandLine parse() && {
    while (!rest_.empty() && rest_.front() != "--") {
      if (is_flag(rest_.front())) {
        read_flag();
      } else {
        line_.task_words.push_back(take());
      }
    }
    if (!rest_.empty()) {
      line_.task_words.insert(line_.task_words.end(), rest_.begin() + 1, rest_.end());
    } else if (line_.task_words.empty()) {
      recover_task();
    }
    return std::move(line_);
  }

 private:
  [[nodiscard]] Arity arity_of(std::string_view name) const {
    if (const OwnFlag* own = find_own_flag(name)) {
      return own->value.empty() ? Arity::none : Arity::one;
    }
    if (is_listed(name, table_.switches)) return Arity::none;
    if (is_listed(name, table_.one_value)) return Arity::one;
    if (is_listed(name, table_.optional_value)) return Arity::optional;
    return is_listed(name, table_.variadic) ? Arity::many : Arity::unknown;
  }

  std::string take() {
    std::string word = std::move(rest_.front());
    rest_.pop_front();
    return word;
  }

  [[nodiscard]] bool at_value() const {
    return !rest_.empty() && rest_.front() != "--" && !is_flag(rest_.front());
  }

  /// The next word as a flag, with the value that is part of the word.
  Flag take_flag() {
    const std::string word = take();
    if (word.starts_with("--")) {
      const std::size_t equals = word.find('=');
      if (equals == std::string::npos) return {word};
      return {word.substr(0, equals), {word.substr(equals + 1)}, true};
    }
    const std::string name = word.substr(0, 2);
    const std::string tail = word.substr(2);
    const Arity arity = arity_of(name);
    if (tail.empty() || arity == Arity::unknown) return {word};
    if (arity != Arity::none) return {name, {tail.substr(tail.starts_with('=') ? 1 : 0)}, true};
    // Short flags may be run together.
    if (arity_of("-" + tail.substr(0, 1)) == Arity::unknown || !is_flag("-" + tail)) return {word};
    rest_.push_front("-" + tail);
    return {name};
  }

  void read_flag() {
    Flag flag = take_flag();
    const Arity arity = arity_of(flag.name);
    if (!flag.attached && arity == Arity::unknown) {
      line_.warnings.push_back(unknown_flag_warning(flag.name));
    } else if (!flag.attached && arity != Arity::none) {
      if (at_value()) flag.values.push_back(take());
      while (arity == Arity::many && at_value()) flag.values.push_back(take());
      if (flag.values.empty() && arity != Arity::optional) return lacks_value(flag);
    }
    if (flag.attached && flag.name.size() == 2 && flag.value().empty()) return lacks_value(flag);
    keep(launcher_.normalised(flag));
  }

  void keep(Flag flag) {
    const OwnFlag* own = find_own_flag(flag.name);
    if (own == nullptr) return line_.host_flags.push_back(std::move(flag));
    if (!own->value.empty() && flag.value().empty()) return lacks_value(flag);
    if (own->value.empty() && flag.attached) return reject(flag.name + " takes no value");
    line_.own_flags[flag.name] = flag.value();
  }

  void lacks_value(const Flag& flag) {
    reject(
        fmt::format("{0} needs a value: write `{0} VALUE`. To make it part of the task, put "
                    "`--` before the task",
                    flag.name));
  }

  void reject(std::string message) {
    if (line_.error.empty()) line_.error = std::move(message);
  }

  /// With the task nowhere else, a variadic flag has swallowed it, and keeps just one value.
  void recover_task() {
    const auto greedy = std::find_if(line_.host_flags.rbegin(), line_.host_flags.rend(),
                                     [](const Flag& flag) { return flag.values.size() > 1; });
    if (greedy == line_.host_flags.rend()) return;
    line_.task_words.assign(greedy->values.begin() + 1, greedy->values.end());
    greedy->values.resize(1);
  }

  const Launcher& launcher_;
  FlagTable table_;
  std::deque<std::string> rest_;
  CommandLine line_;
};

}  // namespace

CommandLine parse_command_line(const Strings& words, const Launcher& launcher) {
  return Parser(words, launcher).parse();
}

}  // namespace belay
