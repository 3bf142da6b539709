// The standard streams.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace belay {

/// Writes the bytes of `text` unchanged.
bool write_to(int descriptor, std::string_view text);
/// These two escape control and direction characters, other than those from `styled`, so no text
/// can hide or redraw the output. JSON keeps its value.
void write_out(std::string_view text);
void write_err(std::string_view text);

template <typename... Args>
void print_line(fmt::format_string<Args...> format, Args&&... args) {
  write_out(fmt::format(format, std::forward<Args>(args)...) + "\n");
}

struct Input {
  std::string text;
  /// `text` is then only the start. The rest was read and dropped, so the writer saw no error.
  bool too_long = false;
};
Input read_input(std::size_t max_bytes);
/// Visits each line as soon as it has arrived, until the end of input.
void read_input_lines(std::size_t max_bytes, const std::function<void(const Input&)>& visit);
/// Whether standard input is a pipe or a file, and not a terminal or a socket that may never end.
bool input_is_piped();

/// Whether a person can be asked: standard input and standard error are both terminals.
bool can_ask();
bool errors_reach_terminal();
/// One trimmed line of answer, or nothing at the end of input.
std::optional<std::string> ask(std::string_view question);
/// Asks a yes-or-no question whose default is no.
bool confirm(std::string_view question);

enum class Style : std::uint8_t { bold = 1, dim = 2, red = 31, green = 32, yellow = 33 };
/// Coloured only if standard output is a terminal and NO_COLOR is not set.
std::string styled(Style style, std::string_view text);

/// Replaces the current line on standard error, which must be a terminal.
void redraw_status_line(std::string_view text);

/// Returns `text` with the escapes that `write_out` applies, for example to measure its width.
std::string made_visible(std::string_view text);

}  // namespace belay
