#include "text/model/safetensors.hpp"

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "text/model/whole_number.hpp"
#include "util/packing.hpp"
#include "util/strings.hpp"

namespace belay {
namespace {

template <typename Number>
double read_number(std::string_view bytes, std::size_t index) {
  return static_cast<double>(value_at<Number>(bytes, index * sizeof(Number)));
}

double read_half(std::string_view bytes, std::size_t index) {
  const std::uint32_t bits = value_at<std::uint16_t>(bytes, index * 2);
  if ((bits & 0x7C00) == 0x7C00) return NAN;
  // In a float's place, the exponent is too small by the difference of the two biases.
  return std::bit_cast<float>((bits & 0x8000) << 16 | (bits & 0x7FFF) << 13) * 0x1p112;
}

double read_brain_float(std::string_view bytes, std::size_t index) {
  return std::bit_cast<float>(std::uint32_t{value_at<std::uint16_t>(bytes, index * 2)} << 16);
}

struct NumberType {
  std::string_view name;
  std::size_t size;
  decltype(Tensor::read) read;
};

constexpr NumberType k_types[] = {{"F64", 8, read_number<double>},
                                  {"F32", 4, read_number<float>},
                                  {"F16", 2, read_half},
                                  {"BF16", 2, read_brain_float},
                                  {"I64", 8, read_number<std::int64_t>},
                                  {"I32", 4, read_number<std::int32_t>},
                                  {"I8", 1, read_number<std::int8_t>}};

Result<Tensor> tensor_of(const nlohmann::json& entry, std::string_view data) {
  const std::string name = entry.at("dtype");
  const auto* type = std::find_if(std::begin(k_types), std::end(k_types),
                                  [&](const NumberType& known) { return known.name == name; });
  if (type == std::end(k_types)) return fail("belay does not support its numbers of type {}", name);
  const std::size_t start = whole_number<std::size_t>(entry.at("data_offsets").at(0));
  const std::size_t end = whole_number<std::size_t>(entry.at("data_offsets").at(1));
  Tensor tensor{.read = type->read};
  for (const auto& extent : entry.at("shape")) {
    tensor.shape.push_back(whole_number<std::size_t>(extent));
  }
  auto size = static_cast<double>(type->size);
  for (const std::size_t extent : tensor.shape) size *= static_cast<double>(extent);
  if (start > end || end > data.size() || size != static_cast<double>(end - start)) {
    return fail("it is cut short or damaged");
  }
  tensor.bytes = data.substr(start, end - start);
  return tensor;
}

}  // namespace

Result<std::map<std::string, Tensor>> read_tensors(std::string_view file, std::string_view names) {
  Unpacker parts(file);
  const std::string_view header = parts.text();
  const std::string_view data = parts.bytes(file.size());
  std::map<std::string, Tensor> tensors;
  try {
    const auto entries = nlohmann::json::parse(header);
    for (const auto& [name, entry] : entries.items()) {
      if (!is_listed(name, names)) continue;
      const auto tensor = tensor_of(entry, data);
      if (!tensor) return pass_on(tensor);
      tensors[name] = *tensor;
    }
  } catch (const std::exception&) {
    return fail("it is not a safetensors file");
  }
  return tensors;
}

}  // namespace belay
