#include "state/twin_calls.hpp"

#include "state/locations.hpp"
#include "state/stored_record.hpp"

namespace belay {
namespace {

struct Claim {
  std::string payload;
  bool from_plugin = false;
  Time time = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("payload", payload);
    visit("from_plugin", from_plugin);
    visit("time", time);
  }
};

struct Claims {
  std::vector<Claim> unmatched;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("unmatched", unmatched);
  }
};

std::string claims_file() {
  return state_folder() + "/twin-calls.json";
}

}  // namespace

bool has_plugin_ever_called() {
  return exists(claims_file());
}

bool is_first_of_twins(std::string_view payload, bool from_plugin) {
  constexpr Time k_longest_gap = 20 * k_second;
  constexpr std::size_t k_most_claims = 128;
  const Claim own{fingerprint(payload), from_plugin, now()};
  auto file = LockedRecord<Claims>::open(claims_file());
  if (!file) return true;
  std::vector<Claim>& claims = (*file)->unmatched;
  std::erase_if(claims, [&](const Claim& old) { return own.time - old.time > k_longest_gap; });
  const auto twin = std::find_if(claims.begin(), claims.end(), [&](const Claim& other) {
    return other.payload == own.payload && other.from_plugin != from_plugin;
  });
  const bool is_first = twin == claims.end();
  if (is_first) {
    if (claims.size() >= k_most_claims) claims.erase(claims.begin());
    claims.push_back(own);
  } else {
    claims.erase(twin);
  }
  return !file->save() || is_first;
}

}  // namespace belay
