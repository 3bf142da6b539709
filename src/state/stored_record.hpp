// A record in a file of belay's own, marked with the format version.
#pragma once

#include "util/file.hpp"
#include "util/files.hpp"
#include "util/json_record.hpp"

namespace belay {

constexpr int k_format_version = 1;
constexpr std::size_t k_max_record_bytes = 8 * k_mebibyte;

template <Record T>
std::string stored_text(const T& record) {
  std::string text = fmt::format(R"({{"version":{},"data":)", k_format_version);
  append_record(text, record);
  text += '}';
  return text;
}

/// Nothing if the text is damaged or comes from a later format.
template <Record T>
std::optional<T> parse_stored(std::string_view text) {
  const JsonObject file(text);
  if (file.fault() != JsonFault::none || file["version"].integer() != k_format_version) {
    return std::nullopt;
  }
  return parse_record<T>(file["data"].raw());
}

template <Record T>
std::optional<T> load_record(const std::string& path) {
  return parse_stored<T>(read_or_empty(path, k_max_record_bytes));
}

template <Record T>
Result<> save_record(const std::string& path, const T& record) {
  return write_atomically(path, stored_text(record) + "\n");
}

/// A record that many processes update. It is locked for as long as this object lives.
template <Record T>
class LockedRecord {
 public:
  static Result<LockedRecord> open(const std::string& path) {
    auto file = File::lock(path);
    if (!file) return pass_on(file);
    return LockedRecord(std::move(*file));
  }

  T& operator*() { return record_; }
  T* operator->() { return &record_; }

  /// The file held something unreadable, and the record starts afresh.
  [[nodiscard]] bool was_damaged() const { return was_damaged_; }

  /// Writes only if something has changed.
  Result<> save() {
    std::string text = stored_text(record_);
    if (text == trim(stored_)) return {};
    stored_ = text;
    return file_.overwrite_padded(std::move(text));
  }

 private:
  explicit LockedRecord(File file)
      : file_(std::move(file)), stored_(file_.read_all(k_max_record_bytes).value_or("")) {
    auto parsed = parse_stored<T>(stored_);
    was_damaged_ = !parsed && file_.size() > 0;
    if (parsed) record_ = std::move(*parsed);
  }

  File file_;
  std::string stored_;
  T record_;
  bool was_damaged_ = false;
};

}  // namespace belay
