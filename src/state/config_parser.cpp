#include "state/config_parser.hpp"

#include <array>

#include "state/config_schema.hpp"
#include "util/paths.hpp"
#include "util/result.hpp"
#include "util/toml.hpp"

namespace belay {
namespace {

using Entry = std::pair<const toml::key*, const toml::node*>;

/// toml++ sorts keys. Profiles keep the file's order, which settles ties.
std::vector<Entry> in_file_order(const toml::table& table) {
  std::vector<Entry> entries;
  for (const auto& [key, node] : table) entries.emplace_back(&key, &node);
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  return entries;
}

bool is_plain_word(std::string_view word) {
  return !word.empty() && !word.starts_with('-') && one_line(word) == word && !contains(word, " ");
}

Result<std::string> read_text(const toml::node& node, std::string_view choices) {
  if (!node.is_string()) return fail("must be text in quotes");
  const std::string& text = node.as_string()->get();
  if (!choices.empty() && !is_listed(text, choices)) {
    return fail("cannot be \"{}\". Did you mean \"{}\"? It takes: {}", shorten(text, 60),
                nearest(text, split(choices)), join(split(choices), ", "));
  }
  return text;
}

Result<Strings> read_list(const toml::node& node) {
  const toml::array* array = node.as_array();
  if (array == nullptr || !(array->empty() || array->is_homogeneous<std::string>())) {
    return fail(R"(must be a list of texts, such as ["a", "b"])");
  }
  Strings list;
  list.reserve(array->size());
  for (const toml::node& item : *array) list.push_back(item.as_string()->get());
  return list;
}

}  // namespace

class FileReader {
 public:
  FileReader(ConfigLayers& layers, const ConfigFile& file) : layers_(layers), file_(file) {}

  void read_table(const toml::table& table, const Fields& fields, const std::string& prefix) {
    for (const auto& [key, node] : in_file_order(table)) {
      const std::string name = prefix + std::string(key->str());
      const std::size_t line = key->source().begin.line;
      const auto field =
          std::find_if(fields.begin(), fields.end(),
                       [wanted = key->str()](const Field& f) { return f.key == wanted; });
      if (field == fields.end()) {
        Views keys;
        for (const Field& known : fields) keys.push_back(known.key);
        report(line, fmt::format("unknown key `{}`. Did you mean `{}`?", shorten(name, 100),
                                 nearest(key->str(), keys)));
      } else if (field->restriction == Restriction::user_only && file_.from_repository) {
        layers_.notices.push_back(fmt::format(
            "{}:{}: `{}` is ignored: it counts only in your own config", file_.path, line, name));
      } else if (const auto set = read_field(*field, *node, name)) {
        layers_.origins_.push_back({name, layers_.paths_.size() - 1, line});
      } else {
        report(line, fmt::format("`{}` {}", name, set.error().message));
      }
    }
  }

 private:
  Result<> read_field(const Field& field, const toml::node& node, const std::string& name) {
    return std::visit([&](const auto& target) { return read(target, field, node, name); },
                      field.target);
  }

  static Result<> read(bool* target, const Field&, const toml::node& node, const std::string&) {
    if (!node.is_boolean()) return fail("must be true or false, without quotes");
    *target = node.as_boolean()->get();
    return {};
  }

  static Result<> read(std::int64_t* target, const Field&, const toml::node& node,
                       const std::string&) {
    constexpr std::int64_t k_largest = 1'000'000'000'000;
    const std::int64_t number = node.value_exact<std::int64_t>().value_or(-1);
    if (number < 0 || number > k_largest)
      return fail("must be a whole number from 0 up, without quotes");
    *target = number;
    return {};
  }

  static Result<> read(std::optional<double>* target, const Field&, const toml::node& node,
                       const std::string&) {
    const double number = node.is_number() ? node.value_or(-1.0) : -1;
    if (!(number >= 0 && number < 1e9)) return fail("must be a number from 0 up, without quotes");
    *target = number;
    return {};
  }

  static Result<> read(Mode* target, const Field&, const toml::node& node, const std::string&) {
    return read_text(node, k_mode_names).map([&](const std::string& text) {
      const Views names = split(k_mode_names);
      *target = static_cast<Mode>(std::find(names.begin(), names.end(), text) - names.begin());
    });
  }

  Result<> read(std::string* target, const Field& field, const toml::node& node,
                const std::string&) const {
    auto text = read_text(node, field.choices);
    if (!text) return pass_on(text);
    if ((field.restriction == Restriction::not_empty ||
         field.restriction == Restriction::required) &&
        trim(*text).empty()) {
      return fail("cannot be empty");
    }
    if (field.restriction == Restriction::plain_word && !text->empty() && !is_plain_word(*text)) {
      return fail("must be one word");
    }
    if (field.restriction == Restriction::path_inside && file_.from_repository &&
        !is_within(user_path_from("/\1", *text), "/\1")) {
      return fail("must be a relative path inside the repository");
    }
    *target = std::move(*text);
    return {};
  }

  template <typename List>
  static Result<> read(List* target, const Field&, const toml::node& node, const std::string&) {
    return read_list(node).map([&](Strings list) { *target = std::move(list); });
  }

  Result<> read(const Table& table, const Field&, const toml::node& node, const std::string& name) {
    if (!node.is_table()) return fail("must be a table: [{}]", name);
    read_table(*node.as_table(), table.fields(), name + ".");
    return {};
  }

  Result<> read(const NamedTables& tables, const Field&, const toml::node& node,
                const std::string& name) {
    if (!node.is_table()) return fail("must hold tables: [{}.NAME]", name);
    for (const auto& [key, entry] : in_file_order(*node.as_table())) {
      if (!entry->is_table() || !is_plain_word(key->str())) {
        report(key->source().begin.line,
               fmt::format("`{0}.{1}` must be a table with a one-word name: [{0}.NAME]", name,
                           key->str()));
        continue;
      }
      read_table(*entry->as_table(), tables.entry(key->str()),
                 fmt::format("{}.{}.", name, key->str()));
    }
    return {};
  }

  Result<> read(const TableList& list, const Field&, const toml::node& node,
                const std::string& name) {
    if (!node.is_array_of_tables()) return fail("must be a list of tables: [[{}]]", name);
    for (const toml::node& entry : *node.as_array()) {
      const std::size_t errors = layers_.errors.size();
      const std::size_t index = list.size();
      const Fields fields = list.entry(index);
      read_table(*entry.as_table(), fields, fmt::format("{}.{}.", name, index + 1));
      for (const Field& field : fields) {
        if (field.restriction != Restriction::required || entry.as_table()->contains(field.key))
          continue;
        report(entry.source().begin.line, fmt::format("`[[{}]]` needs `{}`", name, field.key));
      }
      if (const std::string fault = list.fault_of_last();
          !fault.empty() && layers_.errors.size() == errors) {
        report(entry.source().begin.line, fault);
      }
      // Half an entry could mean more than its author meant.
      if (layers_.errors.size() > errors) list.drop_last();
    }
    return {};
  }

  void report(std::size_t line, std::string_view message) {
    layers_.errors.push_back(fmt::format("{}:{}: {}", file_.path, line, message));
  }

  ConfigLayers& layers_;
  const ConfigFile& file_;
};

void ConfigLayers::add(const ConfigFile& file) {
  if (file.text.empty()) return;
  const toml::parse_result parsed = parse_toml(file.text);
  if (!parsed) {
    const toml::parse_error& error = parsed.error();
    errors.push_back(fmt::format("{}:{}:{}: {}", file.path, error.source().begin.line,
                                 error.source().begin.column, error.description()));
    return;
  }
  paths_.push_back(file.path);
  FileReader(*this, file).read_table(parsed.table(), config_fields(config), "");
}

void ConfigLayers::finish() {
  std::ranges::stable_sort(origins_, {}, &Origin::key);
  order_brake_steps();
  for (const Price& price : config.prices) {
    if (price.input && price.output) continue;
    const std::string origin =
        origin_of("prices." + price.name + (price.input ? ".input" : ".output"));
    errors.push_back(fmt::format("{}: the price of {} needs both `input` and `output`",
                                 origin.empty() ? "config" : origin, price.name));
  }
  for (const Profile& profile : config.profiles) {
    for (const std::string& name : profile.adjacent) {
      if (find_profile(config.profiles, name) != nullptr) continue;
      notices.push_back(
          fmt::format("{}: `adjacent` names \"{}\", which is no profile. Did you mean \"{}\"?",
                      origin_of("profiles." + profile.name + ".adjacent"), name,
                      nearest(name, profile_names(config.profiles))));
    }
  }
}

std::string ConfigLayers::origin_of(std::string_view key) const {
  const auto found = std::ranges::equal_range(origins_, key, std::less<>(), &Origin::key);
  return found.empty() ? "" : fmt::format("{}:{}", paths_[found.back().file], found.back().line);
}

/// A default step gives way to one that the user set, so `hard = 100_000` works by itself.
void ConfigLayers::order_brake_steps() {
  BrakeConfig& brake = config.brake;
  const std::array<std::pair<std::string_view, std::int64_t*>, 4> steps = {{
      {"brake.checkpoint", &brake.checkpoint},
      {"brake.soft", &brake.soft},
      {"brake.hard", &brake.hard},
      {"brake.stop", &brake.stop},
  }};
  for (const auto* lower = steps.begin(); lower != steps.end(); ++lower) {
    for (const auto* upper = lower + 1; upper != steps.end(); ++upper) {
      if (*upper->second == 0 || *lower->second < *upper->second) continue;
      if (origin_of(lower->first).empty()) {
        *lower->second = 0;
      } else if (origin_of(upper->first).empty()) {
        *upper->second = 0;
      } else {
        errors.push_back(fmt::format("{}: `{}` must be above `{}`", origin_of(upper->first),
                                     upper->first, lower->first));
      }
    }
  }
}

}  // namespace belay
