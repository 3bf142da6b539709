#include "report/prices.hpp"

#include "report/model_id.hpp"

namespace belay {
namespace {

constexpr double k_us_only_multiplier = 1.1;

/// An entry for the exact `id` has precedence over one for the model that it names.
const Price* find_user_price(std::string_view id, const std::string& model, const Config& config) {
  const Price* found = nullptr;
  for (const Price& price : config.prices) {
    if (price.name == id) return &price;
    if (replace_all(lower_ascii(price.name), ".", "-") == replace_all(model, ".", "-"))
      found = &price;
    // An entry may also keep the provider's prefix and leave out the date.
    if (found == nullptr && id.starts_with(price.name + "-") &&
        normalise_model_id(price.name) == model)
      found = &price;
  }
  return found;
}

}  // namespace

double ModelPricing::get_multiplier(ServiceTier tier) const {
  switch (tier) {
    case ServiceTier::standard:
      return 1;
    case ServiceTier::fast:
      return tiers.fast;
    case ServiceTier::flex:
      return tiers.flex;
    case ServiceTier::ultrafast:
      return tiers.ultrafast;
    case ServiceTier::unknown:
      break;
  }
  return 0;
}

double ModelPricing::compute_cost(const CallUsage& call, const CallSource& source) const {
  const auto part = [](std::int64_t count, double per_million) {
    return static_cast<double>(count) * per_million / 1e6;
  };
  const Tokens& tokens = call.tokens;
  const double input = base.input.value_or(0);
  double input_cost = part(tokens.input, input) +
                      part(tokens.cache_read, base.cache_read.value_or(input / 10)) +
                      part(tokens.cache_write_5m, base.cache_write.value_or(input * 1.25)) +
                      part(tokens.cache_write_1h, base.cache_write_1h.value_or(input * 2));
  double output_cost = part(tokens.output, base.output.value_or(0));
  if (call.context > long_context.threshold) {
    input_cost *= long_context.input;
    output_cost *= long_context.output;
  }
  const double multiplier = get_multiplier(source.tier);
  return (input_cost + output_cost) * (multiplier > 0 ? multiplier : 1) *
         (source.is_us_only ? k_us_only_multiplier : 1);
}

std::optional<ModelPricing> find_pricing(std::string_view model, const Config& config) {
  const std::string name = normalise_model_id(model);
  std::optional<ModelPricing> pricing;
  if (const ListPrice* listed = find_list_price(name)) {
    pricing = {{.input = listed->input, .output = listed->output, .cache_read = listed->cache_read},
               listed->tiers,
               listed->long_context};
  }
  if (const Price* own = find_user_price(model, name, config)) {
    if (!pricing) pricing = ModelPricing();
    pricing->base = *own;
  }
  return pricing;
}

}  // namespace belay
