#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "util/result.hpp"

namespace belay {

enum class Health : std::uint8_t { ok, note, inconclusive, failed };

/// One thing that the doctor has tried. The message of a failure ends with its fix.
struct Finding {
  Health health = Health::ok;
  std::string subject;
  std::string message;
};

using Findings = std::vector<Finding>;

inline Finding finding_of(std::string subject, const Result<std::string>& result) {
  return {result ? Health::ok : Health::failed, std::move(subject),
          result ? *result : result.error().message};
}

}  // namespace belay
