#include "memory/export.hpp"

#include "memory/slug.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"
#include "util/paths.hpp"
#include "util/saved_text.hpp"

namespace belay::memory {
namespace {

constexpr std::size_t k_max_description_bytes = 1024;
constexpr std::string_view k_checksum_prefix = "\n# belay export checksum: ";

/// Values are written as JSON, which is YAML too. Empty ones are left out.
class FrontMatter {
 public:
  template <typename Value>
  FrontMatter& add(std::string_view name, const Value& value) {
    return add_json(name, to_json(value));
  }
  FrontMatter& add_json(std::string_view name, const std::string& json) {
    if (!is_listed(json, R"(0 false "" [])")) lines_ += fmt::format("{}: {}\n", name, json);
    return *this;
  }
  [[nodiscard]] std::string above(std::string_view body) const {
    return fmt::format("---\n{}---\n\n{}\n", lines_, body);
  }

 private:
  std::string lines_;
};

/// An earlier export of the same record begins with the same `own_lines` lines.
Result<> write_export(const std::string& path, const std::string& text, std::size_t own_lines) {
  const auto old = read_export(path);
  if (!old) return pass_on(old);
  if (*old == text) return {};
  if (*old) {
    Views theirs = saved_lines(**old);
    Views ours = saved_lines(text);
    theirs.resize(own_lines);
    ours.resize(own_lines);
    if (theirs != ours)
      return fail("{} is not belay's export of this record. Move it, or export elsewhere", path);
  }
  return write_atomically(path, text);
}

/// Ends the front matter with a YAML comment that holds the checksum of all other text.
std::string add_checksum(std::string text) {
  return text.insert(text.find("\n---\n"),
                     std::string(k_checksum_prefix) + fingerprint(trim(with_line_feeds(text))));
}

bool is_edited_skill(std::string_view saved) {
  std::string text = with_line_feeds(saved);
  const std::size_t start = text.find(k_checksum_prefix);
  if (start == std::string::npos) return false;
  const std::string line = text.substr(start, text.find('\n', start + 1) - start);
  return !line.ends_with(fingerprint(trim(text.erase(start, line.size()))));
}

}  // namespace

std::string get_export_path(const Record& record, const std::string& directory) {
  return fmt::format("{}/{}.md", directory, portable_name(record.slug));
}

Result<std::optional<std::string>> read_export(const std::string& path) {
  if (resolve_links(path) != path)
    return fail("{} is behind a link. Remove that, or export elsewhere", path);
  return read_file(path, 4 * k_max_record_bytes);
}

std::string markdown_of(const Record& record) {
  return FrontMatter()
      .add("slug", record.slug)
      .add("title", record.title)
      .add("kind", record.kind)
      .add("tags", record.tags)
      .add("match", record.match)
      .add("action", record.action)
      .add("scope", record.global ? "global" : "")
      .add("author", record.author)
      .add("session", record.session)
      .add("profile", record.profile)
      .add("branch", record.branch)
      .add("created", record.created)
      .add("updated", record.updated)
      .add("expires", record.expires)
      .add("last_used", record.last_used)
      .add("pinned", record.pinned)
      .add("successes", record.successes)
      .add("failures", record.failures)
      .add_json("strength", record.strength == 1 ? "0" : fmt::format("{}", record.strength))
      .above(record.body);
}

Result<> export_records(const std::vector<Record>& records, const std::string& folder) {
  for (const Record& record : records) {
    const std::string path = get_export_path(record, folder);
    if (auto written = write_export(path, markdown_of(record), 2); !written) return written;
  }
  return {};
}

Result<std::string> export_skill(const Record& record, const std::string& folder) {
  const std::string name = portable_name(record.slug);
  std::string description = record.title;
  if (const std::string trigger = skill_part(record.body, "trigger"); trigger != record.title) {
    append_part(description, trigger, ". Use when: ");
  }
  const std::string text =
      FrontMatter()
          .add("name", name)
          .add_json("metadata", R"({"source": "belay"})")
          .add("description",
               shorten(one_line(description.empty() ? name : description), k_max_description_bytes))
          .above(record.body);
  std::string path = fmt::format("{}/{}/SKILL.md", folder, name);
  if (const auto old = read_export(path); old && *old && is_edited_skill(**old))
    return fail(
        "{} was edited after its export. Import it with `belay memory import`, or delete it", path);
  return write_export(path, add_checksum(text), 3).map([&] { return path; });
}

}  // namespace belay::memory
