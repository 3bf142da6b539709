#include "hosts/flags.hpp"

namespace belay {

const Flag* find_flag(const Flags& flags, std::string_view names) {
  const auto found = std::find_if(flags.rbegin(), flags.rend(),
                                  [&](const Flag& flag) { return is_listed(flag.name, names); });
  return found == flags.rend() ? nullptr : &*found;
}

Strings host_words(const Flags& flags, const std::string& task) {
  Strings words;
  for (const Flag& flag : flags) {
    if (flag.attached) {
      words.push_back(flag.name + (flag.name.starts_with("--") ? "=" : "") + flag.value());
    } else {
      words.push_back(flag.name);
      words.insert(words.end(), flag.values.begin(), flag.values.end());
    }
  }
  if (!task.empty()) words.insert(words.end(), {"--", task});
  return words;
}

}  // namespace belay
