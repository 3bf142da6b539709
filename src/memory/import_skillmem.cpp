// skillmem's database. Its columns vary with its version, so they are taken by name.
#include "memory/import_formats.hpp"
#include "memory/sqlite.hpp"
#include "util/files.hpp"
#include "util/json_view.hpp"
#include "util/paths.hpp"

namespace belay::memory {
namespace {

constexpr std::string_view k_columns =
    "id slug kind title body body_path project agent source_session tags topics lifecycle "
    "freshness_until pinned confirmed_count failure_count strength created_at updated_at "
    "deleted_at";

Strings columns_of(Sqlite& database, std::string_view table) {
  Strings columns;
  for (Rows rows = database.query("SELECT name FROM pragma_table_info(?)", table); rows.next();) {
    columns.emplace_back(rows.text(0));
  }
  return columns;
}

using Histories = std::map<std::string, std::vector<Change>, std::less<>>;

Histories read_histories(Sqlite& database) {
  Histories histories;
  if (columns_of(database, "memory_history").empty()) return histories;
  for (Rows rows =
           database.query("SELECT slug, old_title, old_body, changed_at, changed_by, reason "
                          "FROM memory_history ORDER BY changed_at, id");
       rows.next();) {
    std::string reason =
        "in skillmem on " +
        format_time(std::clamp<Time>(rows.integer(3), 0, now() / k_second) * k_second);
    append_part(reason, rows.text(4), " by ");
    append_part(reason, rows.text(5), ": ");
    histories[std::string(rows.text(0))].push_back(
        {.reason = reason, .title = std::string(rows.text(1)), .body = std::string(rows.text(2))});
  }
  return histories;
}

Fields fields_of(const Rows& row, const Strings& columns) {
  Fields fields;
  for (int i = 0; const std::string& column : columns) fields.values[column] = row.text(i++);
  for (const std::string& list : {fields.first_of("tags"), fields.first_of("topics")}) {
    for (const JsonView tag : JsonView(list).items()) fields.tags.push_back(tag.text());
  }
  return fields;
}

/// The row of a long text holds only its start.
Result<> take_document(Fields& fields, const std::string& folder) {
  const std::string name = fields.first_of("body_path");
  if (name.empty()) return {};
  const std::string path = resolve_links(path_from(folder, name));
  if (!is_within(path, folder)) return fail("its text lies outside {}", folder);
  const auto text = read_file(path, k_max_record_bytes);
  if (!text) return pass_on(text);
  if (!*text)
    return fail("its text, {}, is missing. Keep skillmem's docs folder beside the database", path);
  fields.values["body"] = **text;
  return {};
}

}  // namespace

Result<Source> read_skillmem(const std::string& path) {
  Sqlite database;
  database.open(path, 5 * k_second);
  if (const auto opened = database.outcome(); !opened) return pass_on(opened);
  database.keep_log_on_close();
  Strings columns = columns_of(database, "memory_items");
  if (columns.empty())
    return fail("{} is not a skillmem database. From belay, use `belay memory export`", path);
  std::erase_if(columns, [](const std::string& column) { return !is_listed(column, k_columns); });

  Histories histories = read_histories(database);
  Source source;
  for (Rows rows = database.query(
           fmt::format("SELECT {} FROM memory_items ORDER BY id", join(columns, ", ")));
       rows.next();) {
    Fields fields = fields_of(rows, columns);
    if (!fields.first_of("deleted_at").empty()) continue;
    const std::string place = fmt::format("{}:{}", path, fields.first_of("id"));
    if (const auto taken = take_document(fields, parent_of(path) + "/docs"); !taken) {
      source.skipped.push_back(place + ": " + taken.error().message);
      continue;
    }
    source.records.push_back(
        {record_from_fields(fields), place, std::move(histories[fields.first_of("slug")])});
  }
  return database.outcome().map([&] { return std::move(source); });
}

}  // namespace belay::memory
