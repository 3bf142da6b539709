// Holds docs/config.md against the keys that the parser takes, and their defaults.
#include <map>

#include "state/config_schema.hpp"
#include "support.hpp"
#include "util/json_writer.hpp"

namespace belay {
namespace {

/// Each key, with its table before it, and its default as TOML; empty if it has none.
using Keys = std::map<std::string, std::string>;

Views code_spans(std::string_view text) {
  Views spans;
  for (auto open = text.find('`'); open != std::string_view::npos; open = text.find('`', open)) {
    spans.push_back(text.substr(open + 1, text.find('`', open + 1) - open - 1));
    open += spans.back().size() + 2;
  }
  return spans;
}

std::string prefix_of(std::string_view heading) {
  return std::string(split(heading, "[]").front()) + ".";
}

Keys documented_keys() {
  const std::string page = read_or_empty("docs/config.md");
  const std::size_t start = page.find("## Keys");
  const std::string keys_part = page.substr(start, page.find("\n## ", start) - start);
  Keys keys;
  std::string prefix;
  for (const std::string_view line : split_lines(keys_part)) {
    if (line.starts_with("### ")) prefix = prefix_of(code_spans(line).at(0));
    for (const std::string_view span : line.starts_with("`[") ? code_spans(line) : Views())
      keys[prefix_of(span) + "mode"];
    if (!line.starts_with("| `")) continue;
    const Views cells = split(line, "|");
    const Views names = code_spans(cells[0]);
    const Views defaults = cells.size() == 3 ? code_spans(cells[1]) : Views();
    for (std::size_t i = 0; i < names.size(); ++i) {
      keys[prefix + std::string(names[i])] =
          i < defaults.size() ? replace_all(defaults[i], "_000", "000") : "";
    }
  }
  const std::string rules = read_or_empty("docs/rules.md");
  for (const std::string_view id : k_builtin_rule_ids) {
    if (is_in(id, code_spans(rules))) keys[fmt::format("rules.builtin.{}", id)];
  }
  return keys;
}

void add_parsed_keys(const Fields& fields, const std::string& prefix, Keys& keys) {
  for (const Field& field : fields) {
    const std::string key = prefix + std::string(field.key);
    const auto add = [&]<typename Target>(const Target& target) {
      if constexpr (std::same_as<Target, Table>) {
        add_parsed_keys(target.fields(), key + ".", keys);
      } else if constexpr (std::same_as<Target, NamedTables>) {
        add_parsed_keys(target.entry("NAME"), key + ".NAME.", keys);
      } else if constexpr (std::same_as<Target, TableList>) {
        add_parsed_keys(target.entry(0), key + ".", keys);
      } else if constexpr (std::same_as<Target, bool*> || std::same_as<Target, std::int64_t*> ||
                           std::same_as<Target, std::string*> || std::same_as<Target, Strings*>) {
        keys[key] = to_json(*target);
      } else {
        keys[key];
      }
    };
    std::visit(add, field.target);
  }
}

TEST(ConfigReference, HasExactlyTheParsersKeysAndDefaults) {
  Config config;
  Keys parsed;
  add_parsed_keys(config_fields(config), "", parsed);
  const Keys documented = documented_keys();
  for (const auto& [key, value] : parsed) EXPECT_TRUE(documented.contains(key)) << key;
  for (const auto& [key, value] : documented) {
    ASSERT_TRUE(parsed.contains(key)) << key;
    EXPECT_TRUE(value.empty() || value == parsed[key]) << key << " is " << parsed[key];
  }
}

}  // namespace
}  // namespace belay
