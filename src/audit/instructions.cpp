// CLAUDE.md and AGENTS.md: their imports, and what they cost.
#include <set>

#include "audit/checks.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::audit {
namespace {

constexpr std::size_t k_bytes_per_token = 4;
constexpr std::size_t k_costly_tokens = 10'000;

/// `@scope/package`, `@someone` and the alias `@/lib` are not meant as imports.
bool is_meant_as_import(const std::string& target) {
  if (target.find_first_of("*<>{}$[@") != std::string::npos) return false;
  return target.starts_with("./") || target.starts_with("../") || target.starts_with("~/") ||
         is_listed(extension_of(target), "md mdx markdown txt rst") ||
         (!contains(target, "/") && is_listed(extension_of(target), "json toml yaml yml"));
}

class Loader {
 public:
  Loader(Audit& audit, bool has_imports) : audit_(audit), has_imports_(has_imports) {}

  void load(const std::string& path) {
    if (!seen_.insert(resolve_links(path)).second) return;
    auto document = Document::open(path, audit_.flaws);
    if (!document) return;
    documents.push_back(*document);
    if (!has_imports_ || !is_listed(extension_of(path), "md mdx markdown")) return;
    static const RE2 import(R"((?:^|\s)@((?:\\ |\S)+))");
    for (const Line& line : document->prose) {
      for (const std::string& word : find_all(without_code_spans(line.text), import)) {
        const std::string_view target = bare_word(word);
        follow(document->place_of(line),
               replace_all(target.substr(0, target.find('#')), "\\ ", " "));
      }
    }
  }

  std::vector<Document> documents;

 private:
  void follow(const Place& place, const std::string& target) {
    const std::string path = user_path_from(parent_of(place.file), target);
    if (exists(path)) {
      if (!is_folder(path)) load(path);
      return;
    }
    if (!is_meant_as_import(target)) return;
    // A shared file may import one that each person keeps, or does not.
    const bool is_personal = audit_.is_projects(place.file) &&
                             (!audit_.is_projects(path) ||
                              audit_.files.is_generated(relative_to(path, audit_.project.root)));
    audit_.report(place, is_personal ? Severity::info : Severity::error,
                  fmt::format("the import @{} loads nothing: there is no such file", target),
                  "Correct the path, which starts at this file's folder, or remove the import.");
  }

  Audit& audit_;
  bool has_imports_;
  std::set<std::string> seen_;
};

void report_cost(Audit& audit, const Host& host, const std::vector<Document>& documents) {
  std::size_t bytes = 0;
  const Document* largest = &documents.front();
  for (const Document& document : documents) {
    bytes += document.text.size();
    if (document.text.size() > largest->text.size()) largest = &document;
  }
  const std::size_t tokens = (bytes + k_bytes_per_token - 1) / k_bytes_per_token;
  std::string message =
      fmt::format("instructions cost about {} tokens in every request of {}", tokens, host.title);
  if (documents.size() > 1)
    message += fmt::format("; of {} files, this is the largest", documents.size());
  audit.report({largest->path}, tokens > k_costly_tokens ? Severity::warning : Severity::info,
               message, "Move what few tasks need into a skill, or a profile's read_first.");
}

}  // namespace

std::vector<Document> check_instructions(Audit& audit, const Host& host,
                                         const Inventory& inventory) {
  Loader loader(audit, inventory.has_imports);
  for (const std::string& path : inventory.instruction_files) loader.load(path);
  for (const Document& document : loader.documents) {
    if (extension_of(document.path) != "md") continue;
    if (audit.is_projects(document.path)) check_cited_paths(audit, document);
    check_prohibitions(audit, document);
  }
  if (!loader.documents.empty()) report_cost(audit, host, loader.documents);
  return std::move(loader.documents);
}

}  // namespace belay::audit
