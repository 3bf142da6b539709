#include "state/config_cache.hpp"

#include "state/config_schema.hpp"
#include "state/locations.hpp"
#include "state/stored_record.hpp"

namespace belay {
namespace {

std::string cache_file(const Project& project) {
  return state_folder() + "/configs/" + fingerprint(project.root);
}

/// Writes only what a file has set, so that a new version's defaults take effect.
class Writer {
 public:
  explicit Writer(const ConfigLayers& layers) : layers_(layers) {}

  [[nodiscard]] std::string write_all(const Fields& fields, const std::string& prefix) const {
    JsonWriter object;
    for (const Field& field : fields) {
      const std::string name = prefix + std::string(field.key);
      // A step of the brake may have given way to one that was set.
      if (layers_.origin_of(name).empty() &&
          !is_listed(name, "brake.checkpoint brake.soft brake.hard brake.stop"))
        continue;
      object.add_json(field.key, std::visit([&](const auto& target) { return write(target, name); },
                                            field.target));
    }
    return object.text();
  }

 private:
  template <typename Value>
  static std::string write(Value* value, const std::string&) {
    return record_json(*value);
  }
  static std::string write(std::optional<Strings>* list, const std::string&) {
    return record_json(**list);
  }
  /// Prices are of no use to a hook.
  static std::string write(std::optional<double>*, const std::string&) { return "null"; }
  [[nodiscard]] std::string write(const Table& table, const std::string& name) const {
    return write_all(table.fields(), name + ".");
  }
  [[nodiscard]] std::string write(const NamedTables& tables, const std::string& name) const {
    JsonWriter object;
    for (const std::string_view entry : tables.names()) {
      object.add_json(entry, write_all(tables.entry(entry), fmt::format("{}.{}.", name, entry)));
    }
    return object.text();
  }
  [[nodiscard]] std::string write(const TableList& list, const std::string& name) const {
    Strings entries;
    for (std::size_t i = 0; i < list.size(); ++i)
      entries.push_back(write_all(list.entry(i), fmt::format("{}.{}.", name, i + 1)));
    return "[" + join(entries, ",") + "]";
  }

  const ConfigLayers& layers_;
};

void read_all(JsonView json, const Fields& fields);

template <typename Value>
void read(JsonView json, Value* value) {
  read_record(json, *value);
}

void read(JsonView json, std::optional<Strings>* list) {
  read_record(json, list->emplace());
}

void read(JsonView, std::optional<double>*) {}

void read(JsonView json, const Table& table) {
  read_all(json, table.fields());
}

void read(JsonView json, const NamedTables& tables) {
  const JsonObject entries = json.object();
  for (const auto& [name, entry] : entries.members()) read_all(entry, tables.entry(name.text()));
}

void read(JsonView json, const TableList& list) {
  for (const JsonView entry : json.items()) read_all(entry, list.entry(list.size()));
}

void read_all(JsonView json, const Fields& fields) {
  const JsonObject object = json.object();
  for (const Field& field : fields) {
    const JsonView value = object[field.key];
    if (value.exists()) std::visit([&](const auto& target) { read(value, target); }, field.target);
  }
}

}  // namespace

std::optional<ConfigLayers> cached_config(const Project& project, std::string_view key) {
  const std::string text = read_or_empty(cache_file(project), k_max_record_bytes);
  const JsonObject cache(text);
  if (cache.fault() != JsonFault::none || cache["version"].integer() != k_format_version ||
      !cache["key"].is(key))
    return std::nullopt;
  ConfigLayers layers;
  read_all(cache["config"], config_fields(layers.config));
  read_record(cache["notices"], layers.notices);
  layers.config.repository_allowed = cache["allowed"].is_true();
  return layers;
}

void cache_config(const Project& project, std::string_view key, ConfigLayers& layers) {
  JsonWriter cache;
  cache.add("version", k_format_version)
      .add("key", key)
      .add("allowed", layers.config.repository_allowed)
      .add("notices", layers.notices)
      .add_json("config", Writer(layers).write_all(config_fields(layers.config), ""));
  std::ignore = write_atomically(cache_file(project), cache.text());
}

}  // namespace belay
