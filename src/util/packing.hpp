// Plain values in binary files that are used in place, in this machine's byte order.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace belay {

template <typename Value>
  requires std::is_trivially_copyable_v<Value>
void pack(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

inline void pack_text(std::string& bytes, std::string_view text) {
  pack<std::uint64_t>(bytes, text.size());
  bytes += text;
}

/// Zero if the bytes end too soon, so a damaged file gives wrong answers but no crash.
template <typename Value>
Value value_at(std::string_view bytes, std::size_t offset) {
  Value value{};
  if (offset <= bytes.size() && bytes.size() - offset >= sizeof value) {
    std::memcpy(&value, bytes.data() + offset, sizeof value);
  }
  return value;
}

/// Takes back what was packed, in order.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  std::string_view bytes(std::size_t count) {
    is_cut_short_ |= count > rest_.size();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  template <typename Value>
  Value value() {
    return value_at<Value>(bytes(sizeof(Value)), 0);
  }
  std::string_view text() { return bytes(value<std::uint64_t>()); }

  [[nodiscard]] bool is_at_end() const { return rest_.empty(); }
  /// Whether exactly the bytes that there were have been taken.
  [[nodiscard]] bool fits() const { return is_at_end() && !is_cut_short_; }

 private:
  std::string_view rest_;
  bool is_cut_short_ = false;
};

}  // namespace belay
