#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "util/result.hpp"

namespace belay {

/// A view of an array of numbers in a safetensors file.
struct Tensor {
  std::vector<std::size_t> shape;
  std::string_view bytes;
  double (*read)(std::string_view bytes, std::size_t index) = nullptr;

  double operator[](std::size_t index) const { return read(bytes, index); }
};

/// Those of the space-separated `names` that the file has.
Result<std::map<std::string, Tensor>> read_tensors(std::string_view file, std::string_view names);

}  // namespace belay
