#include "util/terminal.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>
#include <random>
#include <utility>

#include "util/environment.hpp"
#include "util/strings.hpp"

namespace belay {
namespace {

std::size_t read_some(char* buffer, std::size_t count) {
  ssize_t got = 0;
  do {
    got = read(STDIN_FILENO, buffer, count);
  } while (got < 0 && errno == EINTR);
  return got > 0 ? got : 0;
}

/// Returns the code point that starts `text` and its size, which is 0 for malformed UTF-8.
std::pair<char32_t, std::size_t> decode_utf8(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (lead < 0xC2 || size > 4 || size > text.size()) return {};
  char32_t code_point = lead & (0x7F >> size);
  for (const char c : text.substr(1, size - 1)) {
    if ((c & 0xC0) != 0x80) return {};
    code_point = code_point << 6 | (c & 0x3F);
  }
  const bool is_overlong = (size == 3 && code_point < 0x800) || (size == 4 && code_point < 0x10000);
  return {code_point, is_overlong ? 0 : size};
}

/// DEL and the C1 controls, zero-width and bidirectional controls, and the tag block.
bool is_invisible(char32_t c) {
  return (c >= 0x7F && c <= 0x9F) || c == 0x61C || (c >= 0x200B && c <= 0x200F) ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2060 && c <= 0x2069) || c == 0xFEFF ||
         (c >= 0xE0000 && c <= 0xE007F);
}

/// Characters that JSON may hold unescaped get JSON's own escapes, so JSON keeps its value.
void append_escaped(std::string& output, std::string_view text) {
  while (!text.empty()) {
    const auto [c, size] = decode_utf8(text);
    const auto code = static_cast<unsigned>(c);
    if (size == 0 || (c < ' ' && c != '\n' && c != '\t' && !text.starts_with("\r\n"))) {
      output += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (!is_invisible(c)) {
      output += text.substr(0, size);
    } else if (code < 0x10000) {
      output += fmt::format("\\u{:04x}", code);
    } else {
      output += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
}

/// Stands for the escape sequence's introducer in styled text. It is random, so that text from
/// elsewhere cannot contain it.
const std::string& get_style_marker() {
  static const std::string marker = [] {
    std::random_device random;
    return fmt::format("\x1b{:08x}{:08x}", random(), random());
  }();
  return marker;
}

void write_escaped(int descriptor, std::string_view text) {
  std::string output;
  while (text.find('\x1b') != std::string_view::npos) {
    const std::size_t marker = text.find(get_style_marker());
    if (marker == std::string_view::npos) break;
    append_escaped(output, text.substr(0, marker));
    output += "\x1b[";
    text.remove_prefix(marker + get_style_marker().size());
  }
  append_escaped(output, text);
  write_to(descriptor, output);
}

}  // namespace

bool write_to(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return false;
    text.remove_prefix(written);
  }
  return true;
}

void write_out(std::string_view text) {
  write_escaped(STDOUT_FILENO, text);
}

void write_err(std::string_view text) {
  write_escaped(STDERR_FILENO, text);
}

Input read_input(std::size_t max_bytes) {
  Input input;
  // Address space costs nothing until it is touched, and growing would touch every page twice.
  constexpr std::size_t k_usual = std::size_t{16} * 1024;
  std::array<char, k_usual> chunk;
  // A host takes a closed pipe for a failure, so the rest is read too, unless it seems endless.
  std::size_t left = 16 * max_bytes;
  while (const std::size_t got = read_some(chunk.data(), std::min(chunk.size(), left))) {
    left -= got;
    if (input.too_long) continue;
    if (input.text.size() + got > k_usual) input.text.reserve(max_bytes);
    input.too_long = input.text.size() + got > max_bytes;
    if (!input.too_long) input.text.append(chunk.data(), got);
  }
  return input;
}

void read_input_lines(std::size_t max_bytes, const std::function<void(const Input&)>& visit) {
  Input line;
  std::array<char, std::size_t{64} * 1024> chunk;
  while (const std::size_t got = read_some(chunk.data(), chunk.size())) {
    for (std::string_view rest(chunk.data(), got);;) {
      const std::string_view part = rest.substr(0, rest.find('\n'));
      line.too_long |= line.text.size() + part.size() > max_bytes;
      if (!line.too_long) line.text += part;
      if (part.size() == rest.size()) break;
      visit(std::exchange(line, {}));
      rest.remove_prefix(part.size() + 1);
    }
  }
  if (!line.text.empty()) visit(line);
}

bool input_is_piped() {
  struct stat status{};
  return fstat(STDIN_FILENO, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISREG(status.st_mode));
}

bool errors_reach_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

bool can_ask() {
  return isatty(STDIN_FILENO) != 0 && errors_reach_terminal();
}

std::optional<std::string> ask(std::string_view question) {
  write_err(question);
  std::string answer;
  for (char c = 0; read_some(&c, 1) == 1; answer += c) {
    if (c == '\n') return std::string(trim(answer));
  }
  return std::nullopt;
}

bool confirm(std::string_view question) {
  return is_listed(lower_ascii(ask(std::string(question) + " [y/N] ").value_or("")), "y yes");
}

std::string styled(Style style, std::string_view text) {
  if (!env("NO_COLOR").empty() || env("TERM") == "dumb" || isatty(STDOUT_FILENO) == 0) {
    return std::string(text);
  }
  return fmt::format("{0}{1}m{2}{0}0m", get_style_marker(), static_cast<int>(style), text);
}

void redraw_status_line(std::string_view text) {
  write_to(STDERR_FILENO, "\r\x1b[K" + made_visible(text));
}

std::string made_visible(std::string_view text) {
  std::string escaped;
  append_escaped(escaped, replace_all(text, "\r\n", "\n"));
  return escaped;
}

}  // namespace belay
