#include "hosts/codex/own_server.hpp"

#include <set>

#include "hosts/codex/codex.hpp"
#include "hosts/launcher.hpp"
#include "util/json_writer.hpp"
#include "util/saved_text.hpp"
#include "util/toml.hpp"

namespace belay::codex {
namespace {

constexpr std::string_view k_servers = "mcp_servers";
/// Codex gives a server little of its environment.
constexpr std::string_view k_variables =
    R"(env_vars = ["BELAY_HOME", "BELAY_OFF", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"])";

Result<toml::table> parsed(std::string_view text) {
  toml::parse_result config = parse_toml(text);
  if (config) return std::move(config).table();
  const toml::source_position& at = config.error().source().begin;
  return fail("line {}, column {}: {}", at.line, at.column, config.error().description());
}

const toml::table* entry_in(const toml::table& config) {
  return config[k_servers][k_own_mcp_server].as_table();
}

bool is_ours(const toml::table* entry, const Installation& installation) {
  return entry != nullptr && installation.names((*entry)["command"].value_or(std::string())) &&
         (*entry)["args"][0].value_or(std::string()) == "mcp";
}

/// The parser counts characters, from 1.
std::size_t offset_of(std::string_view text, toml::source_position position) {
  std::size_t at = text.size() - without_bom(text).size();
  for (toml::source_index line = 1; line < position.line; ++line) at = text.find('\n', at) + 1;
  for (toml::source_index column = 1; column < position.column && at < text.size(); ++column) {
    for (++at; at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80;) ++at;
  }
  return at;
}

toml::table without_entry(toml::table config) {
  if (toml::table* servers = config[k_servers].as_table()) {
    servers->erase(k_own_mcp_server);
    if (servers->empty()) config.erase(k_servers);
  }
  return config;
}

Result<Edited> checked(const toml::table& before, std::string text, bool with_entry) {
  const auto after = parsed(text);
  if (after && (entry_in(*after) != nullptr) == with_entry &&
      without_entry(*after) == without_entry(before)) {
    return Edited{std::move(text)};
  }
  const toml::node* servers = before.get(k_servers);
  return fail("line {}: belay cannot edit {} as it is written. Give each server a [{}.NAME] table",
              servers != nullptr ? servers->source().begin.line : 1, k_servers, k_servers);
}

std::string with_new_entry(std::string text, const toml::table& config,
                           const Installation& wanted) {
  const Strings settings{"command = " + to_json(wanted.program), R"(args = ["mcp"])",
                         std::string(k_variables)};
  if (const toml::table* servers = config[k_servers].as_table();
      servers != nullptr && servers->is_inline()) {
    return text.insert(offset_of(text, servers->source().begin) + 1,
                       fmt::format(" {} = {{ {} }}{}", k_own_mcp_server, join(settings, ", "),
                                   servers->empty() ? "" : ","));
  }
  const std::string_view newline = line_end_of(text);
  if (!text.empty() && !text.ends_with('\n')) text += newline;
  if (!text.empty()) text += newline;
  return fmt::format("{0}[{1}.{2}]{3}{4}{3}", text, k_servers, k_own_mcp_server, newline,
                     join(settings, newline));
}

/// What else the user has set in the entry stays.
std::string with_current_entry(std::string text, const toml::table& entry,
                               const Installation& wanted) {
  const auto command = entry.find("command");
  const std::size_t begin = offset_of(text, command->second.source().begin);
  const std::size_t end = offset_of(text, command->second.source().end);
  if (!entry.contains("env_vars")) {
    const std::size_t key = offset_of(text, command->first.source().begin);
    const std::size_t line = text.rfind('\n', key) + 1;
    // The start of the line is the indentation, or the first parts of a dotted key.
    text.insert(end, entry.is_inline() ? fmt::format(", {}", k_variables)
                                       : fmt::format("{}{}{}", line_end_of(text),
                                                     text.substr(line, key - line), k_variables));
  }
  if (command->second.value_or(std::string()) != wanted.program)
    text.replace(begin, end - begin, to_json(wanted.program));
  return text;
}

void collect_lines(const toml::node& node, std::set<std::size_t>& lines) {
  const toml::table* table = node.as_table();
  lines.insert(node.source().begin.line);
  if (table != nullptr && !table->is_inline()) {
    for (const auto& member : *table) collect_lines(member.second, lines);
    return;
  }
  for (auto line = node.source().begin.line; line <= node.source().end.line; ++line)
    lines.insert(line);
}

std::string without_lines_of(std::string_view text, const toml::table& entry) {
  std::set<std::size_t> lines;
  collect_lines(entry, lines);
  const Views all = split_lines(text);
  const std::size_t first = *lines.begin();
  if (first > 1 && trim(all[first - 2]).empty() && all[first - 1].starts_with('['))
    lines.insert(first - 1);
  std::string kept;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    if (!lines.contains(number)) kept += line;
    text.remove_prefix(line.size());
  }
  return kept;
}

std::string without_inline_entry(std::string text, const toml::table& servers) {
  const auto entry = servers.find(k_own_mcp_server);
  std::size_t begin =
      text.find_last_not_of(" \t", offset_of(text, entry->first.source().begin) - 1) + 1;
  std::size_t end = offset_of(text, entry->second.source().end);
  if (text[begin - 1] == ',') {
    --begin;
  } else if (const std::size_t next = text.find_first_not_of(" \t", end);
             next != std::string::npos && text[next] == ',') {
    end = next + 1;
  }
  return text.erase(begin, end - begin);
}

Result<Edited> add_server(const Content& current, const Installation& wanted) {
  const std::string text = current.value_or("");
  const auto config = parsed(text);
  if (!config) return pass_on(config);
  const toml::table* entry = entry_in(*config);
  if (entry == nullptr) return checked(*config, with_new_entry(text, *config, wanted), true);
  if (!is_ours(entry, wanted)) return Edited{current, {foreign_server_note("Codex")}};
  return checked(*config, with_current_entry(text, *entry, wanted), true);
}

Result<Edited> remove_server(const std::string& current, const Installation& installed,
                             const Content& original) {
  const auto config = parsed(current);
  if (!config) return pass_on(config);
  const toml::table* entry = entry_in(*config);
  if (!is_ours(entry, installed)) return Edited{current};
  const toml::table& servers = *(*config)[k_servers].as_table();
  std::string rest = servers.is_inline() ? without_inline_entry(current, servers)
                                         : without_lines_of(current, *entry);
  if (!original && trim(rest).empty()) return Edited{};
  return checked(*config, std::move(rest), false);
}

}  // namespace

WiredFile own_server_file() {
  return {"config", config_file(), add_server, remove_server};
}

}  // namespace belay::codex
