// The vendors' API list prices, as LiteLLM 1.117.1 records them.
#pragma once

#include <cstdint>
#include <string_view>

namespace belay {

constexpr std::string_view k_prices_date = "2027-01-08";

/// Multipliers for a whole call whose context exceeds `threshold` tokens.
struct LongContextSurcharge {
  /// 0 for no surcharge.
  std::int64_t threshold = 0;
  /// Also applies to cache reads and writes.
  double input = 1;
  double output = 1;
};

/// Multipliers for all tokens of a call. 0: the tier has no list price.
struct TierMultipliers {
  double fast = 0;
  double flex = 0;
  double ultrafast = 0;
};

/// US dollars for a million tokens.
struct ListPrice {
  /// Separated by spaces.
  std::string_view models;
  double input = 0;
  double output = 0;
  double cache_read = 0;
  TierMultipliers tiers;
  LongContextSurcharge long_context;
};

/// `model` is the vendor's id with no date; a dot and a dash are equivalent. Null if not listed.
const ListPrice* find_list_price(std::string_view model);

}  // namespace belay
