#include "text/embedding.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "util/packing.hpp"

namespace belay {

float dot(const Embedding& a, const Embedding& b) {
  // Separate sums let the compiler use vector instructions without reordering any additions.
  std::array<float, 16> sums{};
  const std::size_t size = std::min(a.size(), b.size());
  std::size_t i = 0;
  for (; i + sums.size() <= size; i += sums.size()) {
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  for (; i < size; ++i) sums[0] += a[i] * b[i];
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

void make_unit(Embedding& vector) {
  const float length = std::sqrt(dot(vector, vector));
  const bool has_direction = length > 0 && std::isfinite(length);
  for (float& part : vector) part = has_direction ? part / length : 0;
}

std::string quantise(const Embedding& vector) {
  constexpr float k_steps = 127;
  float largest = 0;
  for (const float part : vector) largest = std::max(largest, std::abs(part));
  std::string bytes;
  pack(bytes, largest / k_steps);
  for (const float part : vector) {
    bytes += static_cast<char>(largest > 0 ? std::lrint(part / largest * k_steps) : 0);
  }
  return bytes;
}

void add_quantised(Embedding& sum, std::string_view quantised, float weight) {
  if (quantised.size() != quantised_size(sum.size())) return;
  const float scale = weight * value_at<float>(quantised, 0);
  const auto* steps = reinterpret_cast<const signed char*>(quantised.data() + sizeof scale);
  // A block of its own cannot overlap the sum, so the compiler uses vector instructions.
  std::array<signed char, 16> block{};
  float* parts = sum.data();
  std::size_t i = 0;
  for (; i + block.size() <= sum.size(); i += block.size()) {
    std::memcpy(block.data(), steps + i, block.size());
    for (std::size_t lane = 0; lane < block.size(); ++lane)
      parts[i + lane] += scale * static_cast<float>(block[lane]);
  }
  for (; i < sum.size(); ++i) parts[i] += scale * static_cast<float>(steps[i]);
}

}  // namespace belay
