#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace belay {

/// Milliseconds since the Unix epoch.
using Time = std::int64_t;

constexpr Time k_second = 1000;
constexpr Time k_minute = 60 * k_second;
constexpr Time k_hour = 60 * k_minute;
constexpr Time k_day = 24 * k_hour;

Time now();
void sleep_for(Time duration);

/// Local time in a strftime format.
std::string format_time(Time time, const char* format = "%Y-%m-%d");
/// A UTC time such as 2027-01-02T15:05:12.014Z.
std::optional<Time> parse_time(std::string_view text);
/// Of a date such as 2027-01-02 or 20270102.
std::optional<Time> start_of_local_day(std::string_view date);
/// "just now", "5 min ago", "3 days ago".
std::string describe_age(Time time);

class Stopwatch {
 public:
  [[nodiscard]] std::int64_t microseconds() const {
    return std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start_).count();
  }
  [[nodiscard]] Time milliseconds() const { return microseconds() / 1000; }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace belay
