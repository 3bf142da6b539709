// A host's own memory: one Markdown file for each fact, and an index that loads in every session.
#include <set>

#include "audit/checks.hpp"
#include "audit/front_matter.hpp"
#include "memory/slug.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::audit {
namespace {

constexpr std::size_t k_longest_entry = 150;
constexpr std::string_view k_types = "user feedback project reference";

using Names = std::set<std::string, std::less<>>;

std::string stem_of(const std::string& path) {
  return std::string(name_of(path).substr(0, name_of(path).rfind('.')));
}

bool is_kebab_case(const std::string& name) {
  static const RE2 kebab("[a-z0-9]+(-[a-z0-9]+)*");
  return RE2::FullMatch(name, kebab);
}

/// Returns the memory's name.
std::string check_fields(Audit& audit, const Document& document) {
  const auto fields = checked_front_matter(document, "memory", audit.flaws);
  if (!fields) return "";
  std::string name = fields->first_of("name");
  if (!name.empty() && !is_kebab_case(name)) {
    audit.report(
        place_of_key(document, "name"), Severity::warning,
        fmt::format("the name \"{}\" is not kebab-case", name),
        fmt::format("Write `name: {}`.", memory::slug_of_title(replace_all(name, "_", " "))));
  }
  const std::string type = fields->first_of("type");
  const std::string fix =
      fmt::format("Under `metadata:`, set `type:` to one of {}.", join(split(k_types), ", "));
  if (!is_listed(type, k_types)) {
    audit.report(place_of_key(document, "type"), Severity::warning,
                 type.empty() ? "this memory has no metadata.type"
                              : fmt::format("metadata.type cannot be \"{}\"", type),
                 fix);
  } else if (!contains(document.text, "\nmetadata:")) {
    audit.report(place_of_key(document, "type"), Severity::info,
                 "the type belongs in metadata.type", fix);
  }
  return name;
}

void check_links(Audit& audit, const Document& document, const Names& names) {
  static const RE2 link(R"(\[\[([^\s\[\]|#][^\[\]|#]*)[^\[\]]*\]\])");
  for (const Line& line : document.prose) {
    for (const std::string& target : find_all(without_code_spans(line.text), link)) {
      if (names.contains(target)) continue;
      audit.report(document.place_of(line), Severity::warning,
                   fmt::format("the link [[{}]] leads to no memory", target),
                   fmt::format("Write that memory, or link to one that exists, such as [[{}]].",
                               nearest(target, Views(names.begin(), names.end()))));
    }
  }
}

/// A line's words without case or markup. Empty if they are too few to be more than chance.
std::string wording_of(const Line& line) {
  constexpr std::size_t k_fewest_words = 5;
  static const RE2 word(R"(([\pL\d]+))");
  const Strings words = find_all(lower_ascii(line.text), word);
  return words.size() < k_fewest_words || line.text.starts_with('#') ? "" : join(words, " ");
}

void check_repeats(Audit& audit, const Document& document,
                   const std::map<std::string, Place>& instructions) {
  for (const Line& line : document.prose) {
    const auto found = instructions.find(wording_of(line));
    if (found == instructions.end()) continue;
    audit.report(
        document.place_of(line), Severity::warning,
        fmt::format("this repeats {}:{}", relative_to(found->second.file, audit.project.root),
                    found->second.line),
        "Remove it from the memory: the instructions load anyway.");
  }
}

void check_index(Audit& audit, const Document& index, const HostMemory& memory) {
  const Views lines = split_lines(index.text);
  std::size_t characters = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    characters += count_characters(lines[i]) + 1;
    if (trim(lines[i]).empty() || (i < memory.index_lines && characters <= memory.index_characters))
      continue;
    audit.report({index.path, static_cast<std::int64_t>(i) + 1}, Severity::warning,
                 fmt::format("from here on the index does not load: its limit is {} lines or about "
                             "{} characters",
                             memory.index_lines, memory.index_characters),
                 "Merge or remove entries, and move details into their files.");
    break;
  }
  for (const Line& line : index.prose) {
    if (const std::size_t size = count_characters(trim(line.text)); size > k_longest_entry) {
      audit.report(index.place_of(line), Severity::warning,
                   fmt::format("this entry has {} characters, over {}", size, k_longest_entry),
                   "Keep a title and a few words here, and move the rest into its file.");
    }
    for (const std::string& file : linked_files(line.text)) {
      if (!file.ends_with(".md") || exists(user_path_from(memory.folder, file)) ||
          exists(path_from(audit.project.root, file))) {
        continue;
      }
      audit.report(index.place_of(line), Severity::error,
                   fmt::format("this entry's file {} does not exist", file),
                   "Remove the entry, or correct its link.");
    }
  }
}

void check_listed(Audit& audit, const Document& document, const std::string& index_text,
                  std::string_view index_name) {
  const std::string name(name_of(document.path));
  const RE2 mention(fmt::format(R"((^|[^\w.-]){}|\[\[{}\]\])", RE2::QuoteMeta(name),
                                RE2::QuoteMeta(stem_of(name))));
  if (RE2::PartialMatch(replace_all(index_text, "%20", " "), mention)) return;
  audit.report({document.path}, Severity::warning,
               fmt::format("{} is missing from {}", name, index_name),
               fmt::format("Add the line `- [{}]({})` there.", stem_of(name), name));
}

}  // namespace

void check_memory(Audit& audit, const HostMemory& memory,
                  const std::vector<Document>& instructions) {
  std::vector<Document> memories;
  Names names;
  for (const std::string& path : list_folder(memory.folder)) {
    if (!path.ends_with(".md") || name_of(path) == memory.index_name) continue;
    auto document = Document::open(path, audit.flaws);
    if (!document) continue;
    names.insert({stem_of(path), std::string(name_of(path)), check_fields(audit, *document)});
    memories.push_back(std::move(*document));
  }
  names.erase("");
  std::map<std::string, Place> wordings;
  for (const Document& document : instructions) {
    for (const Line& line : document.prose)
      wordings.emplace(wording_of(line), document.place_of(line));
  }
  wordings.erase("");

  const auto index = Document::open(path_from(memory.folder, memory.index_name), audit.flaws);
  if (index) {
    check_index(audit, *index, memory);
    check_repeats(audit, *index, wordings);
  }
  for (const Document& document : memories) {
    check_listed(audit, document, index ? index->text : "", memory.index_name);
    check_links(audit, document, names);
    check_cited_paths(audit, document);
    check_repeats(audit, document, wordings);
  }
}

}  // namespace belay::audit
