#include "util/clock.hpp"

#include <fmt/core.h>

#include <array>
#include <ctime>
#include <thread>

#include "util/strings.hpp"

namespace belay {

Time now() {
  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_epoch).count();
}

void sleep_for(Time duration) {
  std::this_thread::sleep_for(std::chrono::milliseconds(duration));
}

std::string format_time(Time time, const char* format) {
  const std::time_t seconds = time / k_second;
  std::tm local{};
  localtime_r(&seconds, &local);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &local)};
}

std::optional<Time> parse_time(std::string_view text) {
  using namespace std::chrono;
  if (text.size() < 19) return std::nullopt;
  const auto part = [&](std::size_t at, std::size_t digits) {
    return static_cast<int>(to_integer(text.substr(at, digits)).value_or(0));
  };
  const year_month_day date = year(part(0, 4)) / part(5, 2) / part(8, 2);
  if (!date.ok()) return std::nullopt;
  const int fraction = text.size() > 22 && text[19] == '.' ? part(20, 3) : 0;
  return sys_days(date).time_since_epoch().count() * k_day + part(11, 2) * k_hour +
         part(14, 2) * k_minute + part(17, 2) * k_second + fraction;
}

std::optional<Time> start_of_local_day(std::string_view date) {
  const std::string digits = replace_all(date, "-", "");
  std::tm local{};
  const char* end = strptime(digits.c_str(), "%Y%m%d", &local);
  if (digits.size() != 8 || end == nullptr || *end != '\0') return std::nullopt;
  local.tm_isdst = -1;
  const Time start = std::mktime(&local) * k_second;
  // The 30th of February would come back as a day in March.
  return format_time(start, "%Y%m%d") == digits ? std::optional(start) : std::nullopt;
}

std::string describe_age(Time time) {
  const Time age = now() - time;
  if (age < k_minute) return "just now";
  if (age < k_hour) return fmt::format("{} min ago", age / k_minute);
  if (age < 2 * k_day) return fmt::format("{} h ago", age / k_hour);
  return fmt::format("{} days ago", age / k_day);
}

}  // namespace belay
