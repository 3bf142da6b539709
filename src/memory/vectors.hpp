// A scope's records as whitened vectors, in a file beside the database that can always be made
// again. A scan reads one bit for each dimension, and only its best few are compared in full.
#pragma once

#include "memory/record.hpp"
#include "text/whitening.hpp"

namespace belay::memory {

std::string vectors_folder();
std::string vectors_file(std::string_view scope);

/// What a record's vector is made from.
std::string text_to_embed(const Record& record);

struct StoredVector {
  std::int64_t id = 0;
  /// The record's, when it was embedded.
  Time updated = 0;
  std::string_view signs;
  std::string_view quantised;
};

class Vectors {
 public:
  /// Nothing if the file is missing, damaged or another model's.
  static std::optional<Vectors> open(std::string_view scope, const EmbeddingModel& model);

  [[nodiscard]] std::size_t size() const { return ids_.size() / sizeof(std::int64_t); }
  /// How many records there were when the whitening was learnt.
  [[nodiscard]] std::size_t learnt_from() const { return learnt_from_; }
  [[nodiscard]] std::string_view whitening() const { return whitening_; }

  [[nodiscard]] std::optional<std::size_t> place_of(std::int64_t id) const;
  [[nodiscard]] StoredVector at(std::size_t place) const;

  struct Near {
    std::int64_t id = 0;
    Time updated = 0;
    float cosine = 0;
  };
  [[nodiscard]] Near compare(std::size_t place, const Embedding& query) const;
  /// The `count` whose signs agree best with a whitened query, nearest first.
  [[nodiscard]] std::vector<Near> nearest(const Embedding& query, std::size_t count) const;

 private:
  Vectors(MappedFile file, Unpacker& parts, std::size_t dimensions);

  MappedFile file_;
  std::size_t dimensions_;
  // In the order of the file.
  std::uint64_t learnt_from_;
  std::string_view whitening_;
  std::string_view ids_;
  std::string_view signs_;
  std::string_view rows_;
};

/// Takes the records in the order of their ids.
class VectorsWriter {
 public:
  void add(const StoredVector& stored);
  void add(const Record& record, const Embedding& whitened);
  [[nodiscard]] std::string bytes(const EmbeddingModel& model, std::size_t learnt_from,
                                  std::string_view whitening) const;

 private:
  std::string ids_;
  std::string signs_;
  std::string rows_;
};

}  // namespace belay::memory
