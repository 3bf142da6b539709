// Finds the files to import, tells their formats apart, and reads JSON Lines.
#include "memory/import_formats.hpp"
#include "memory/slug.hpp"
#include "util/file.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"
#include "util/paths.hpp"
#include "util/saved_text.hpp"

namespace belay::memory {
namespace {

constexpr std::size_t k_max_lines_bytes = 256 * k_mebibyte;
constexpr std::string_view k_markdown = "md markdown";
constexpr std::string_view k_json_lines = "jsonl ndjson";

// Fields that describe a record, whether or not the importer uses them. Any other field in a row
// without a `body` may hold the text.
constexpr std::string_view k_metadata_fields =
    "id slug title name body kind type tags topics match action scope author agent session profile "
    "branch project visibility lifecycle created created_at updated updated_at expires last_used";

/// Returns the name of the longest field in `object` that may hold text and is not read.
std::string find_unread_field(const JsonObject& object, bool has_title) {
  std::string longest_name;
  std::size_t longest_size = std::string_view("[]").size();
  for (const auto& [key, value] : object.members()) {
    const std::string name = lower_ascii(key.text());
    const bool is_read =
        is_listed(name, k_metadata_fields) || (name == "description" && !has_title);
    const bool may_hold_text = value.is_string() || value.is_array() || value.is_object();
    if (is_read || !may_hold_text || value.raw().size() <= longest_size) continue;
    longest_name = key.text();
    longest_size = value.raw().size();
  }
  return longest_name;
}

bool is_utf8(std::string_view text) {
  return !contains(text, std::string_view("\0", 1)) && JsonView(to_json(text)).text() == text;
}

Result<Fields> fields_of_line(std::string_view line) {
  const JsonObject object(line);
  if (object.fault() != JsonFault::none)
    return fail("not one whole JSON object. Put one on each line");
  if (!is_utf8(line)) return fail("not UTF-8. Save the file as that");
  Fields fields;
  for (const auto& [key, value] : object.members()) {
    const std::string name = lower_ascii(key.text());
    if (is_listed(name, "tags topics")) {
      const Strings listed = split_tags(value.text());
      fields.tags.insert(fields.tags.end(), listed.begin(), listed.end());
      for (const JsonView tag : value.items()) fields.tags.push_back(tag.text());
    } else if (value.is_array() || value.is_object()) {
      if (is_listed(name, "slug title body")) return fail("`{}` must be text", name);
    } else if (value.exists()) {
      fields.values[name] = value.is_string() ? value.text() : std::string(value.raw());
    }
  }
  if (trim(fields.first_of("body")).empty()) {
    if (const std::string name = find_unread_field(object, !fields.first_of("title").empty());
        !name.empty())
      return fail(
          "it has no `body`, and `{0}` is not read. If `{0}` is the text, rename it to `body`",
          shorten(name, 60));
  }
  for (const char* part : {"trigger", "steps", "outcome", "lessons"}) {
    const std::string text = object[part].is_string()
                                 ? object[part].text()
                                 : std::string(object[part].is_array() ? object[part].raw() : "");
    if (!contains(fields.first_of("body"), text))
      append_part(fields.values["body"], fmt::format("**{}:** {}", part, text), "\n\n");
  }
  if (fields.first_of("title").empty() &&
      (fields.first_of("slug").empty() || fields.first_of("body").empty())) {
    return fail("it needs a `title`, or a `slug` and a `body`");
  }
  if (fields.first_of("title description").empty())
    fields.values["title"] = fields.first_of("slug");
  return fields;
}

void read_text_file(const std::string& file, std::string_view name, Source& source) {
  const bool is_markdown = is_listed(extension_of(file), k_markdown) || extension_of(file) == "txt";
  const auto content = read_file(file, is_markdown ? 2 * k_max_record_bytes : k_max_lines_bytes);
  if (!content || !*content) {
    source.skipped.push_back(file + ":1: " + (content ? "it is gone" : content.error().message));
    return;
  }
  const std::string_view text = without_bom(**content);
  if (is_markdown ? !is_utf8(text) : contains(text.substr(0, 8), std::string_view("\0", 1))) {
    source.skipped.push_back(file + ":1: not UTF-8. Save the file as that");
  } else if (is_markdown) {
    read_markdown(text, file, name, source);
  } else {
    read_json_lines(text, file, source);
  }
}

bool is_database(const std::string& path) {
  constexpr std::string_view k_magic = "SQLite format 3";
  const auto file = File::open_to_read(path);
  return file && *file && (*file)->read_at(0, k_magic.size()) == k_magic;
}

}  // namespace

void read_json_lines(std::string_view text, const std::string& file, Source& source) {
  std::size_t number = 0;
  for (const std::string_view line : saved_lines(text)) {
    ++number;
    if (trim(line).empty()) continue;
    const std::string place = fmt::format("{}:{}", file, number);
    if (const auto fields = fields_of_line(trim(without_bom(line)))) {
      source.records.push_back({record_from_fields(*fields), place});
    } else {
      source.skipped.push_back(place + ": " + fields.error().message);
    }
  }
}

Strings files_to_import(const std::string& folder, Strings& skipped) {
  Strings files;
  for (const std::string& entry : list_folder(folder)) {
    if (name_of(entry).starts_with('.') || name_of(entry) == "node_modules") continue;
    if (resolve_links(entry) != entry) {
      skipped.push_back(entry + ":1: it is a link. Import what it leads to by its own path");
    } else if (is_folder(entry)) {
      const Strings below = files_to_import(entry, skipped);
      files.insert(files.end(), below.begin(), below.end());
    } else if (is_listed(extension_of(entry), k_markdown) ||
               is_listed(extension_of(entry), k_json_lines)) {
      files.push_back(entry);
    }
  }
  return files;
}

Source read_folder(const std::string& folder) {
  Source source;
  for (const std::string& file : files_to_import(folder, source.skipped)) {
    read_text_file(file, relative_to(file, folder), source);
  }
  return source;
}

Result<Source> read_source(const std::string& path) {
  const std::string real = resolve_links(path_from(current_folder(), path));
  if (!exists(real)) return fail("there is no {}. Name a file or a folder to import", path);
  if (const std::string inside = real + "/memory.db";
      is_database(inside) && resolve_links(inside) == inside) {
    return read_skillmem(inside);
  }
  if (is_folder(real)) return read_folder(real);
  if (is_database(real)) return read_skillmem(real);
  Source source;
  read_text_file(real, name_of(real), source);
  return source;
}

}  // namespace belay::memory
