// Markdown with or without YAML front matter: belay's and skillmem's exports, Claude Code's
// memory, SKILL.md and plain notes.
#include <yaml-cpp/yaml.h>

#include <span>

#include "memory/import_formats.hpp"
#include "memory/slug.hpp"
#include "util/json_writer.hpp"
#include "util/paths.hpp"
#include "util/saved_text.hpp"

namespace belay::memory {
namespace {

constexpr std::string_view k_never_closed =
    "1: the front matter is never closed. End it with a line of ---";

struct Parts {
  std::string_view front_matter;
  std::string_view body;
};

/// Nothing if the front matter is never closed.
std::optional<Parts> parts_of(std::string_view text) {
  const std::string_view opened =
      text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
  const Views lines = split_lines(opened);
  const auto is_fence = [](std::string_view line) {
    return line.starts_with("---") && trim(line) == "---";
  };
  if (lines.empty() || !is_fence(lines.front())) return Parts{{}, trim(text)};
  const auto close = std::find_if(lines.begin() + 1, lines.end(), is_fence);
  if (close == lines.end()) return std::nullopt;
  const std::size_t close_at = close->data() - opened.data();
  std::string_view body = opened.substr(close_at + close->size());
  // An export has a blank line before the exact body and a line end after it.
  for (int i = 0; i < 2 && body.starts_with('\n'); ++i) body.remove_prefix(1);
  if (body.ends_with('\n')) body.remove_suffix(1);
  return Parts{opened.substr(0, close_at), body};
}

void take_fields(const YAML::Node& map, Fields& fields) {
  for (const auto& member : map) {
    const std::string& name = member.first.Scalar();
    const YAML::Node value = member.second;
    if (!is_listed(name, "tags topics")) {
      if (value.IsScalar()) fields.values.emplace(name, value.Scalar());
    } else if (value.IsSequence()) {
      for (const auto& tag : value) fields.tags.push_back(tag.Scalar());
    } else if (value.IsScalar()) {
      for (std::string& tag : split_tags(value.Scalar())) fields.tags.push_back(std::move(tag));
    }
  }
}

bool is_yaml(const std::string& text) try {
  YAML::Load(text);
  return true;
} catch (const YAML::Exception&) {
  return false;
}

/// Quotes each top-level value that is not valid YAML, as the hosts do when they load a skill with
/// `description: Use when deploying. Keywords: ship`. Line numbers stay the same.
std::string quote_invalid_values(std::string_view front_matter) {
  const Views lines = split_lines(front_matter);
  std::string repaired;
  for (auto line = lines.begin(); line != lines.end();) {
    const auto end = std::find_if(line + 1, lines.end(), [](std::string_view next) {
      return !next.empty() && !is_space(next.front());
    });
    const std::string entry = join(std::span(line, end), "\n") + "\n";
    const std::size_t colon =
        std::min(line->find(": "), line->ends_with(':') ? line->size() - 1 : line->size());
    const bool is_collection = is_listed(line->substr(0, colon), "metadata tags topics");
    if (colon == line->size() || is_collection || is_yaml(entry)) {
      repaired += entry;
    } else {
      repaired += fmt::format("{}: {}{}", line->substr(0, colon),
                              to_json(trim(one_line(entry.substr(colon + 1)))),
                              std::string(end - line, '\n'));
    }
    line = end;
  }
  return repaired;
}

/// Replaces a no-break space after a key's colon, which YAML would read as part of the key.
std::string normalize_separators(std::string_view front_matter) {
  constexpr std::string_view k_separator = ":\u00A0";
  std::string normalized;
  for (const std::string_view line : split_lines(front_matter)) {
    const std::size_t colon = line.find(k_separator);
    const bool follows_key = colon != std::string_view::npos && colon == line.find_first_of(": ");
    normalized += follows_key ? std::string(line).replace(colon, k_separator.size(), ": ")
                              : std::string(line);
    normalized += '\n';
  }
  return normalized;
}

/// The error starts with the line.
Result<Fields> fields_of(std::string_view raw_front_matter) try {
  const std::string front_matter = normalize_separators(raw_front_matter);
  Fields fields;
  const YAML::Node root = [&] {
    try {
      return YAML::Load(front_matter);
    } catch (const YAML::Exception&) {
      return YAML::Load(quote_invalid_values(front_matter));
    }
  }();
  if (root.IsNull()) return fields;
  if (!root.IsMap()) return fail("2: the front matter is not a list of `name: value`");
  take_fields(root, fields);
  if (const YAML::Node nested = root["metadata"]; nested && nested.IsMap())
    take_fields(nested, fields);
  return fields;
} catch (const YAML::Exception& error) {
  return fail("{}: the front matter is not YAML ({}). Put quotes around a value that has a colon",
              std::max(error.mark.line + 1, 1), error.msg);
}

std::string heading_of(std::string_view body) {
  const std::string_view line = trim(body).substr(0, trim(body).find('\n'));
  const std::size_t after_marks = line.find_first_not_of('#');
  return line.starts_with('#') && after_marks != std::string_view::npos
             ? std::string(trim(line.substr(after_marks)))
             : "";
}

/// Fills in what belay's own export would have said.
void name_it(Fields& fields, const std::string& file, std::string_view name) {
  const bool is_skill = lower_ascii(name_of(file)) == "skill.md";
  std::string slug = fields.first_of("name");
  // In Claude Code's memory a name may be a phrase; in skillmem's export it is the slug.
  if (contains(slug, " ") && !fields.values.contains("exported_at")) slug = slug_of_title(slug);
  if (slug.empty()) slug = is_skill ? name_of(parent_of(file)) : name.substr(0, name.rfind('.'));
  fields.values["slug"] = slug;
  if (is_skill) fields.values.emplace("kind", "skill");
  if (fields.first_of("title description").empty()) {
    const std::string heading = heading_of(fields.first_of("body"));
    fields.values["title"] = heading.empty() ? slug : heading;
  }
  fields.values["title"] = std::string(trim(fields.first_of("title description")));
}

}  // namespace

Result<Fields> read_front_matter(std::string_view text) {
  const auto parts = parts_of(text);
  return parts ? fields_of(parts->front_matter) : fail("{}", k_never_closed);
}

void read_markdown(std::string_view text, const std::string& file, std::string_view name,
                   Source& source) {
  const auto skip = [&](std::string_view why) {
    source.skipped.push_back(fmt::format("{}:{}", file, why));
  };
  // The first line tells a Windows file from an export whose body has carriage returns.
  const std::string unified = line_end_of(text) == "\n" ? std::string(text) : with_line_feeds(text);
  const auto parts = parts_of(unified);
  if (!parts) return skip(k_never_closed);
  if (parts->front_matter.empty() && parts->body.empty()) return skip("1: it is empty");
  if (parts->front_matter.empty() && name_of(file) == "MEMORY.md" &&
      contains(parts->body, ".md)")) {
    return skip("1: it is only the index of the other files");
  }
  auto fields = fields_of(parts->front_matter);
  if (!fields) return skip(fields.error().message);
  fields->values["body"] = parts->body;
  if (fields->first_of("slug").empty()) name_it(*fields, file, name);
  source.records.push_back({record_from_fields(*fields), file + ":1"});
}

}  // namespace belay::memory
