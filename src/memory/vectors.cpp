#include "memory/vectors.hpp"

#include <cmath>
#include <limits>

#include "state/locations.hpp"

namespace belay::memory {
namespace {

constexpr std::string_view k_format = "belay vectors 1\n";
constexpr std::size_t k_max_embedded_bytes = 4000;

using Bits = std::vector<std::uint64_t>;

constexpr std::size_t signs_size(std::size_t dimensions) {
  return (dimensions + 63) / 64 * sizeof(std::uint64_t);
}

constexpr std::size_t row_size(std::size_t dimensions) {
  return sizeof(Time) + quantised_size(dimensions);
}

template <typename Test>
Bits bits_where(const Embedding& vector, const Test& test) {
  Bits bits(signs_size(vector.size()) / sizeof(std::uint64_t));
  for (std::size_t i = 0; i < vector.size(); ++i)
    bits[i / 64] |= std::uint64_t{test(vector[i])} << i % 64;
  return bits;
}

Bits signs_of(const Embedding& vector) {
  return bits_where(vector, [](float part) { return part > 0; });
}

/// Each with its count of differing signs. 64 dimensions take one instruction, which every x86
/// processor since 2008 has, and arm64 always.
#ifdef __x86_64__
[[gnu::target("popcnt")]]
#endif
std::vector<std::pair<int, std::size_t>> least_different(std::string_view all, const Bits& signs,
                                                         const Bits& mask, std::size_t count) {
  std::vector<std::pair<int, std::size_t>> best;
  const auto keep_best = [&] {
    if (best.size() <= count) return;
    std::nth_element(best.begin(), best.begin() + static_cast<std::ptrdiff_t>(count), best.end());
    best.resize(count);
  };
  int worst_kept = std::numeric_limits<int>::max();
  const std::size_t records = all.size() / sizeof(std::uint64_t) / signs.size();
  const char* next = all.data();
  for (std::size_t place = 0; place < records; ++place) {
    int differing = 0;
    for (std::size_t i = 0; i < signs.size(); ++i, next += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      std::memcpy(&word, next, sizeof word);
      differing += __builtin_popcountll((word ^ signs[i]) & mask[i]);
    }
    if (differing >= worst_kept) continue;
    best.emplace_back(differing, place);
    if (best.size() < 2 * count) continue;
    keep_best();
    worst_kept = std::max_element(best.begin(), best.end())->first;
  }
  keep_best();
  return best;
}

}  // namespace

std::string vectors_folder() {
  return data_folder() + "/memory-vectors";
}

std::string vectors_file(std::string_view scope) {
  return fmt::format("{}/{}", vectors_folder(), scope.empty() ? "global" : scope);
}

std::string text_to_embed(const Record& record) {
  return fmt::format("{} {}\n{}", record.title, join(record.tags, " "),
                     head_of(record.body, k_max_embedded_bytes));
}

Vectors::Vectors(MappedFile file, Unpacker& parts, std::size_t dimensions)
    : file_(std::move(file)),
      dimensions_(dimensions),
      learnt_from_(parts.value<std::uint64_t>()),
      whitening_(parts.text()),
      ids_(parts.text()),
      signs_(parts.bytes(size() * signs_size(dimensions))),
      rows_(parts.bytes(size() * row_size(dimensions))) {}

std::optional<Vectors> Vectors::open(std::string_view scope, const EmbeddingModel& model) {
  auto file = MappedFile::open(vectors_file(scope));
  if (!file) return std::nullopt;
  Unpacker parts(file->bytes());
  if (parts.bytes(k_format.size()) != k_format || parts.text() != model.identity())
    return std::nullopt;
  Vectors vectors(std::move(*file), parts, model.dimensions());
  if (!parts.fits()) return std::nullopt;
  return vectors;
}

std::optional<std::size_t> Vectors::place_of(std::int64_t id) const {
  for (std::size_t low = 0, high = size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    const auto found = value_at<std::int64_t>(ids_, middle * sizeof id);
    if (found == id) return middle;
    found < id ? low = middle + 1 : high = middle;
  }
  return std::nullopt;
}

StoredVector Vectors::at(std::size_t place) const {
  const std::string_view row = rows_.substr(place * row_size(dimensions_), row_size(dimensions_));
  return {value_at<std::int64_t>(ids_, place * sizeof(std::int64_t)), value_at<Time>(row, 0),
          signs_.substr(place * signs_size(dimensions_), signs_size(dimensions_)),
          row.substr(sizeof(Time))};
}

Vectors::Near Vectors::compare(std::size_t place, const Embedding& query) const {
  const std::string row =
      file_.copy(rows_.substr(place * row_size(dimensions_), row_size(dimensions_)));
  Unpacker parts(row);
  const auto updated = parts.value<Time>();
  Embedding vector(dimensions_);
  add_quantised(vector, parts.bytes(quantised_size(dimensions_)));
  make_unit(vector);
  return {value_at<std::int64_t>(ids_, place * sizeof(std::int64_t)), updated, dot(vector, query)};
}

std::vector<Vectors::Near> Vectors::nearest(const Embedding& query, std::size_t count) const {
  // The sign of a part near zero is mostly noise.
  const float telling = 0.6F / std::sqrt(static_cast<float>(dimensions_));
  const Bits mask = bits_where(query, [&](float part) { return std::abs(part) > telling; });
  std::vector<Near> found;
  for (const auto& [differing, place] : least_different(signs_, signs_of(query), mask, count)) {
    found.push_back(compare(place, query));
  }
  std::sort(found.begin(), found.end(), [](const Near& a, const Near& b) {
    return std::pair(a.cosine, a.id) > std::pair(b.cosine, b.id);
  });
  return found;
}

void VectorsWriter::add(const StoredVector& stored) {
  pack(ids_, stored.id);
  signs_ += stored.signs;
  pack(rows_, stored.updated);
  rows_ += stored.quantised;
}

void VectorsWriter::add(const Record& record, const Embedding& whitened) {
  std::string signs;
  for (const std::uint64_t word : signs_of(whitened)) pack(signs, word);
  add({record.id, record.updated, signs, quantise(whitened)});
}

std::string VectorsWriter::bytes(const EmbeddingModel& model, std::size_t learnt_from,
                                 std::string_view whitening) const {
  std::string file(k_format);
  pack_text(file, model.identity());
  pack<std::uint64_t>(file, learnt_from);
  pack_text(file, whitening);
  pack_text(file, ids_);
  file.append(signs_).append(rows_);
  return file;
}

}  // namespace belay::memory
