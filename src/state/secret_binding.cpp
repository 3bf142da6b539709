#include "state/secret_binding.hpp"

#include "state/credential_name.hpp"
#include "state/secret_detectors.hpp"

namespace belay {
namespace {

using enum BindingSyntax;
constexpr auto npos = std::string_view::npos;
constexpr std::string_view k_quotes = "\"'`";

bool consume_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view skip_blanks(std::string_view text) {
  return trim_left(text, " \t");
}

std::string_view get_first_line(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

/// Returns the size of the opening quote, with a prefix such as `b"` or `\"`, or 0.
std::size_t measure_opening_quote(std::string_view text) {
  const std::size_t prefix_size = text.size() > 1 && is_one_of(text[0], "\\bfrN@$") ? 1 : 0;
  return !text.empty() && is_one_of(text[prefix_size], k_quotes) ? prefix_size + 1 : 0;
}

/// Whether the separator at the start of `text` begins the next command or `name=value` pair.
bool starts_next_field(std::string_view text) {
  if (text.starts_with("&&") || text.starts_with("</") || text.starts_with("\\n")) return true;
  if (!is_one_of(text.front(), "&;,")) return false;
  const std::string_view name =
      take_while(text.substr(1, 32), [](char c) { return is_name_character(c) || c == ' '; });
  return !name.empty() && text.substr(1 + name.size()).starts_with('=');
}

std::string_view read_unquoted(std::string_view text) {
  std::size_t size = 0;
  for (int depth = 0; size < text.size(); ++size) {
    const char c = text[size];
    if (static_cast<unsigned char>(c) <= ' ' || is_one_of(c, k_quotes) ||
        starts_next_field(text.substr(size)))
      break;
    depth += int{is_one_of(c, "([{")} - int{is_one_of(c, ")]}")};
    // The bracket closes an enclosing expression: `(token: string): void`
    if (depth < 0 && size + 1 < text.size() && is_one_of(text[size + 1], ")]}:;,.")) break;
  }
  const std::string_view value = text.substr(0, size);
  if (value.ends_with("...") || value.ends_with("***")) return value;
  const bool has_bracket = value.find_first_of("([{") != npos;
  return trim_right(value, has_bracket ? ",;.\\" : ",;.\\)]}");
}

/// Handles a name that is itself a value: `key="name" value="x"`, `name: NAME` then `value: x`.
std::optional<Binding> parse_sibling_value(std::string_view rest) {
  rest = trim_left(rest, " \t\r\n\"'\\,{");
  // Terraform: `variable "name" { type = string  default = "x" }`
  if (rest.starts_with("type") || rest.starts_with("description") || rest.starts_with("sensitive"))
    rest.remove_prefix(std::min(rest.substr(0, rest.find('}')).find("default"), rest.size()));
  if (consume_prefix(rest, "--")) {
    const std::string_view option = take_while(rest, is_name_character);
    if (!is_listed(option, "value body secret-string")) return std::nullopt;
    return parse_value(trim_left(rest.substr(option.size()), " ="), literal);
  }
  const std::string_view key = take_while(rest, is_letter);
  if (!is_listed(key, "value Value default ParameterValue")) return std::nullopt;
  rest = trim_left(rest.substr(key.size()), "\"'\\ ");
  if (rest.empty() || !is_one_of(rest.front(), ":=")) return std::nullopt;
  return parse_value(skip_blanks(rest.substr(1)), literal);
}

/// Reads the right side of an assignment. `rest` follows the operator.
Binding parse_right_side(std::string_view rest, BindingSyntax syntax) {
  if (rest.starts_with("** ") || rest.starts_with("__ ")) rest.remove_prefix(2);
  if (syntax == literal) return parse_value(rest, syntax);
  rest = skip_blanks(rest);
  // A YAML block scalar, or a value that is alone on the next line.
  const std::string_view line = get_first_line(rest);
  if (trim_left(line, "|>-+ (\\").empty()) {
    const Binding next =
        parse_value(trim_left(rest.substr(line.size()), " \t\r\n"), line.empty() ? call : spaced);
    const bool is_alone = trim_left(next.suffix, " ,;)").empty() && !next.value.ends_with(':');
    return is_alone ? next : Binding{};
  }
  if (rest.starts_with("**") && !rest.starts_with("***")) {
    Binding emphasized = parse_value(rest.substr(2), syntax);
    emphasized.value = trim_right(emphasized.value, "*");
    return emphasized;
  }
  // A literal in a wrapper: `[]byte("x")`, `SecretStr("x")`, `["x"]`
  const std::string_view wrapper =
      take_while(rest, [](char c) { return is_name_character(c) || is_one_of(c, ":[]("); });
  if ((wrapper.ends_with('(') || wrapper == "[") &&
      measure_opening_quote(rest.substr(wrapper.size())) > 0) {
    const bool is_conversion = wrapper.ends_with("byte(") || wrapper.ends_with("Str(") ||
                               wrapper.ends_with("String(") || wrapper.ends_with("from(");
    return parse_value(rest.substr(wrapper.size()),
                       is_conversion && !contains(lower_ascii(wrapper), "get") ? literal : call);
  }
  // A parameter list or a reference type: `(token: string) => void`, `&[u8]`
  if (rest.starts_with('(') || rest.starts_with("&[")) return {};
  return parse_value(rest, syntax);
}

/// Skips the type in `name: string = "x"`, `name string = "x"` and `name[] = "x"`.
std::string_view skip_type_annotation(std::string_view rest) {
  const std::string_view type = take_while(
      rest.substr(0, 32), [](char c) { return is_alnum(c) || is_one_of(c, ": &[]<>?|"); });
  const bool is_annotation = rest.substr(type.size()).starts_with("= ") &&
                             measure_opening_quote(rest.substr(type.size() + 2)) > 0 &&
                             (rest.starts_with(':') || split(type).size() == 1);
  return is_annotation ? rest.substr(type.size()) : rest;
}

}  // namespace

Binding parse_value(std::string_view text, BindingSyntax syntax) {
  text = get_first_line(text.substr(0, k_max_value_bytes));
  std::size_t quote_size = measure_opening_quote(text);
  if (quote_size == 0) {
    const std::string_view value = read_unquoted(text);
    return {syntax, value, false, text.substr(value.size())};
  }
  const char quote = text[quote_size - 1];
  const bool is_escaped = text.front() == '\\';
  if (text.starts_with(R"(""")") || text.starts_with("'''")) quote_size = 3;
  text.remove_prefix(quote_size);
  std::size_t size = 0;
  while (size < text.size() && text[size] != quote)
    size += text[size] == '\\' && !is_escaped ? 2 : 1;
  // The quote closed an enclosing string: `grep "password=" file`
  if (size >= text.size() && text.size() + quote_size < k_max_value_bytes)
    return {syntax, read_unquoted(text), false, text};
  const std::string_view value = trim_right(text.substr(0, size), is_escaped ? "\\" : "");
  if (value.starts_with(' ') || value.starts_with(',') || value.starts_with(')')) return {};
  return {syntax, value, true, text.substr(std::min(size + 1, text.size()))};
}

std::optional<Binding> parse_binding(std::string_view text, std::string_view name) {
  const std::size_t start = get_offset(text, name);
  const std::string_view before = get_line_prefix(text, start);
  std::string_view rest = text.substr(start + name.size(), 2 * k_max_value_bytes);
  if (auto sibling = parse_sibling_value(rest)) return sibling;

  const std::string_view closer = take_while(rest, [](char c) { return is_one_of(c, "\"'`\\]*"); });
  rest.remove_prefix(closer.size());
  if (rest.starts_with('>') &&
      (before.ends_with('<') || !closer.empty() || before.ends_with(':'))) {
    rest.remove_prefix(1);
    consume_prefix(rest, "<![CDATA[");
    const std::string_view content =
        trim(rest.substr(0, std::min(rest.find('<'), rest.find("]]>"))));
    if (!contains(rest, "</") || contains(content, "\n")) return std::nullopt;
    return Binding{literal, content, true};
  }
  if (consume_prefix(rest, "</key>")) {
    rest = trim_left(rest, " \t\r\n");
    if (!consume_prefix(rest, "<string>")) return std::nullopt;
    return Binding{literal, rest.substr(0, rest.find_first_of("<\n")), true};
  }
  if (before.ends_with("${")) {
    if (!consume_prefix(rest, ":-") && !consume_prefix(rest, ":=") &&
        (rest.starts_with(":?") || rest.starts_with(":+") || !consume_prefix(rest, ":")))
      return std::nullopt;
    return parse_value(rest.substr(0, rest.find('}')), literal);
  }

  const bool is_adjacent = !rest.starts_with(' ') && !rest.starts_with('\t');
  if (closer.empty() && consume_prefix(rest, "(")) {
    if (measure_opening_quote(rest) == 0) return std::nullopt;
    const bool is_setter = contains(name, "setP") || contains(name, "set_") ||
                           contains(name, "with") || name.ends_with(".password");
    return parse_value(rest, is_setter ? literal : call);
  }
  rest = skip_blanks(skip_type_annotation(rest));
  if (rest.starts_with("::")) return std::nullopt;
  for (const char* token :
       {"===", "!==", "==", "!=", "||", "??", ") ||", ") ??", ") or", "or ", ","}) {
    if (!consume_prefix(rest, token)) continue;
    // In a JSON array of arguments, an option's value may be on the next line.
    const bool is_option = name.starts_with('-');
    rest = trim_left(rest, is_option ? " \t\r\n" : " \t");
    if (measure_opening_quote(rest) == 0 || contains(closer, "`") ||
        (*token == ',' && closer.empty()))
      return std::nullopt;
    const Binding operand = parse_value(rest, *token != ',' ? literal
                                              : is_option   ? argument
                                                            : call);
    const bool is_next_key = *token == ',' && operand.suffix.starts_with(':');
    return is_next_key ? std::nullopt : std::optional(operand);
  }
  for (const char* token : {":=", "=>", "?=", "<-", "->", "→", "：", ":"}) {
    if (consume_prefix(rest, token)) return parse_right_side(rest, spaced);
  }
  if (consume_prefix(rest, "=")) return parse_right_side(rest, is_adjacent ? literal : spaced);
  if (trim_left(before, " ").starts_with('|') && consume_prefix(rest, "|")) {
    const std::string_view cell = trim(rest.substr(0, rest.find_first_of("|\n")));
    const bool is_header =
        trim_left(rest.substr(get_first_line(rest).size()), "\r\n|: ").starts_with("--");
    return is_header ? std::nullopt : std::optional(parse_value(cell, call));
  }
  if (is_adjacent) return std::nullopt;
  if (closer.empty() || name.starts_with('-')) return parse_value(rest, argument);
  return rest.starts_with('"') && closer == "\"" && before.ends_with('"')
             ? std::optional(parse_value(rest, call))
             : std::nullopt;
}

}  // namespace belay
