#include "shell/options.hpp"

namespace belay::shell {
namespace {

std::string_view full_name(std::string_view written, const OptionSyntax& syntax) {
  Views candidates;
  for (const auto names : {syntax.with_value, syntax.with_attached_value, syntax.without_value}) {
    for (const std::string_view name : split(names)) {
      if (name.starts_with(written)) candidates.push_back(name);
    }
  }
  return candidates.size() == 1 ? candidates[0] : written;
}

}  // namespace

Options::Options(std::span<const Word> arguments, const OptionSyntax& syntax) {
  bool ended = false;
  bool wants_value = false;
  for (const Word& word : arguments) {
    if (std::exchange(wants_value, false)) {
      flags_.back().value = word;
    } else if (ended || word.text.size() < 2 || !word.known_prefix().starts_with('-')) {
      operands_.push_back(word);
      ended = ended || syntax.ends_at_operand;
    } else if (word.text == "--") {
      separator_ = operands_.size();
      ended = true;
    } else {
      wants_value = word.text[1] == '-' ? add_long(word, syntax) : add_bundle(word, syntax);
    }
  }
}

bool Options::add_long(const Word& word, const OptionSyntax& syntax) {
  const std::size_t sign = word.text.find('=');
  flags_.push_back({std::string(full_name(std::string_view(word.text).substr(0, sign), syntax))});
  if (sign == std::string::npos) return is_listed(flags_.back().name, syntax.with_value);
  flags_.back().value = word.from(sign + 1);
  return false;
}

bool Options::add_bundle(const Word& word, const OptionSyntax& syntax) {
  // No program has more short flags than there are characters.
  const std::string_view letters = word.known_prefix().substr(0, 256);
  for (std::size_t at = 1; at < letters.size(); ++at) {
    flags_.push_back({{'-', letters[at]}});
    const bool needs_value = is_listed(flags_.back().name, syntax.with_value);
    if (!needs_value && !is_listed(flags_.back().name, syntax.with_attached_value)) continue;
    if (at + 1 == word.text.size()) return needs_value;
    flags_.back().value = word.from(at + 1);
    break;
  }
  return false;
}

bool Options::has(std::string_view names) const {
  return std::ranges::any_of(flags_, [&](const Flag& flag) { return is_listed(flag.name, names); });
}

std::size_t Options::count(std::string_view names) const {
  return std::ranges::count_if(flags_,
                               [&](const Flag& flag) { return is_listed(flag.name, names); });
}

bool Options::has_only(std::string_view names) const {
  return count(names) == flags_.size();
}

Words Options::values(std::string_view names) const {
  Words found;
  for (const Flag& flag : flags_) {
    if (flag.value && is_listed(flag.name, names)) found.push_back(*flag.value);
  }
  return found;
}

std::optional<Word> Options::value(std::string_view names) const {
  Words found = values(names);
  return found.empty() ? std::nullopt : std::optional(std::move(found.back()));
}

}  // namespace belay::shell
