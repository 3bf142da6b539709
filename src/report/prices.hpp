#pragma once

#include <optional>

#include "core/config.hpp"
#include "hosts/usage.hpp"
#include "report/list_prices.hpp"

namespace belay {

/// What one model charges.
struct ModelPricing {
  /// For a standard call.
  Price base;
  TierMultipliers tiers;
  LongContextSurcharge long_context;

  /// 0 if the tier has no list price.
  [[nodiscard]] double get_multiplier(ServiceTier tier) const;
  /// In US dollars. A tier with no list price costs as much as the standard one.
  [[nodiscard]] double compute_cost(const CallUsage& call, const CallSource& source) const;
};

/// The user's price for the model, else the list price, else nothing: a model is never priced as
/// one that it resembles. The listed surcharges apply to either.
std::optional<ModelPricing> find_pricing(std::string_view model, const Config& config);

}  // namespace belay
