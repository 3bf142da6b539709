#include "cli/command.hpp"
#include "cli/output.hpp"
#include "state/config_loader.hpp"
#include "state/config_schema.hpp"

namespace belay {
namespace {

struct Setting {
  std::string key;
  /// As JSON, which for these types is TOML too.
  std::string value;
};

class SettingList {
 public:
  std::vector<Setting> settings;

  void add_all(const Fields& fields, const std::string& prefix) {
    for (const Field& field : fields) {
      std::visit([&](const auto& target) { add(prefix + std::string(field.key), target); },
                 field.target);
    }
  }

 private:
  template <typename Value>
  void add(const std::string& key, Value* value) {
    settings.push_back({key, to_json(*value)});
  }
  void add(const std::string& key, Mode* mode) {
    settings.push_back({key, to_json(split(k_mode_names).at(static_cast<std::size_t>(*mode)))});
  }
  void add(const std::string& key, std::optional<Strings>* list) {
    if (*list) add(key, &**list);
  }
  void add(const std::string& key, std::optional<double>* number) {
    if (*number) settings.push_back({key, fmt::format("{}", **number)});
  }
  void add(const std::string& key, const Table& table) { add_all(table.fields(), key + "."); }
  void add(const std::string& key, const TableList& list) {
    for (std::size_t i = 0; i < list.size(); ++i)
      add_all(list.entry(i), fmt::format("{}.{}.", key, i + 1));
  }
  void add(const std::string& key, const NamedTables& tables) {
    for (const std::string_view name : tables.names()) {
      add_all(tables.entry(name), fmt::format("{}.{}.", key, name));
    }
  }
};

Result<> show_config(const Arguments& arguments) {
  ConfigLayers layers = load_config(project_here());
  SettingList list;
  list.add_all(config_fields(layers.config), "");
  std::vector<JsonWriter> rows;
  for (const auto& [key, value] : list.settings) {
    std::string origin = layers.origin_of(key);
    // An entry's unset keys would bury the few that matter.
    if (origin.empty() && std::count(key.begin(), key.end(), '.') > 1) continue;
    if (origin.empty()) origin = "default";
    rows.emplace_back().add("key", key).add_json("value", value).add("origin", origin);
    if (!arguments.json()) {
      print_line("{:<44}  {}", made_visible(key + " = " + value),
                 styled(Style::dim, "# " + origin));
    }
  }
  if (arguments.json()) print_json(rows);
  return checked_config(layers).map([](const Config&) {});
}

}  // namespace

Command config_command() {
  return {.name = "config",
          .summary = "Print each effective setting and where it came from",
          .example = "belay config",
          .options = {k_json_option},
          .run = show_config};
}

}  // namespace belay
