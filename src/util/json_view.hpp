// Finds values in JSON text without building them. Payloads and transcript rows carry megabytes
// of tool output around the few fields that are wanted, and editing a settings file in place needs
// to know where each value stands. Views point into the caller's text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace belay {

constexpr int k_max_json_depth = 512;

class JsonObject;

/// One value, or none. Asking a value for what it is not gives an empty answer, never an error.
class JsonView {
 public:
  JsonView() = default;
  explicit JsonView(std::string_view raw) : raw_(raw) {}

  /// The value exactly as it is written.
  [[nodiscard]] std::string_view raw() const { return raw_; }

  [[nodiscard]] bool exists() const { return !raw_.empty() && raw_ != "null"; }
  [[nodiscard]] bool is_string() const { return raw_.starts_with('"'); }
  [[nodiscard]] bool is_object() const { return raw_.starts_with('{'); }
  [[nodiscard]] bool is_array() const { return raw_.starts_with('['); }
  [[nodiscard]] bool is_true() const { return raw_ == "true"; }
  [[nodiscard]] bool is(std::string_view text) const;

  /// Half a surrogate pair, which JavaScript hosts do write, becomes U+FFFD.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::optional<std::int64_t> integer() const;
  [[nodiscard]] std::vector<JsonView> items() const;
  [[nodiscard]] JsonObject object() const;

  /// Walks the object on every call: use `object()` to look up several members.
  JsonView operator[](std::string_view key) const;

 private:
  std::string_view raw_;
};

enum class JsonFault : std::uint8_t { none, malformed, too_deep };

class JsonObject {
 public:
  struct Member {
    JsonView key;
    JsonView value;
  };

  JsonObject() = default;
  /// On a fault, the members that came before it are kept.
  explicit JsonObject(std::string_view text);

  [[nodiscard]] JsonFault fault() const { return fault_; }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  /// The last member of that name, as in JavaScript.
  JsonView operator[](std::string_view key) const;

 private:
  std::vector<Member> members_;
  JsonFault fault_ = JsonFault::none;
};

}  // namespace belay
