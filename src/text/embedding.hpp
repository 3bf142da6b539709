// What a text means, as a direction.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace belay {

using Embedding = std::vector<float>;

/// The cosine, for vectors of length 1.
float dot(const Embedding& a, const Embedding& b);
/// Scales to length 1. All zeros stay so.
void make_unit(Embedding& vector);

/// A float's scale, then one signed byte for each dimension.
std::string quantise(const Embedding& vector);
constexpr std::size_t quantised_size(std::size_t dimensions) {
  return sizeof(float) + dimensions;
}
void add_quantised(Embedding& sum, std::string_view quantised, float weight = 1);

}  // namespace belay
