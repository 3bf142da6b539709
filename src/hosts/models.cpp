#include "hosts/models.hpp"

#include "hosts/wiring.hpp"

namespace belay {

std::string resolve_model(const Host& host, std::string_view name) {
  const ModelTiers tiers = host.wiring().models();
  if (name == "strongest") return std::string(tiers.strongest);
  if (name == "middle") return std::string(tiers.middle);
  return std::string(name == "small" ? tiers.small : name);
}

}  // namespace belay
