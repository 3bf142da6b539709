#include "lint/comparison.hpp"

#include <map>

#include "util/files.hpp"

namespace belay::lint {
namespace {

using LineCounts = std::map<std::string, int>;

LineCounts count_lines(std::string_view text) {
  LineCounts counts;
  for (const std::string_view line : split_lines(text)) ++counts[line_print(line)];
  return counts;
}

LineCounts count_former_lines(const Edit& edit) {
  if (edit.former_digest.empty()) return count_lines(edit.former_text);
  const Views prints = split(edit.former_digest);
  LineCounts counts;
  for (std::size_t i = 1; i < prints.size(); ++i) ++counts[std::string(prints[i])];
  return counts;
}

/// Messages too name places, as in "already defined on line 3".
std::string identity_of(const Finding& finding) {
  std::string identity = finding.file + "\n";
  for (const char c : finding.message) {
    const bool is_place =
        is_digit(c) && (identity.ends_with("line ") || identity.ends_with("cell ") ||
                        identity.ends_with("column ") || identity.ends_with(':'));
    if (!is_place) identity += c;
  }
  return identity;
}

std::vector<bool> find_touched(const Findings& found, const std::vector<Edit>& edits) {
  std::vector<bool> touched(found.size());
  for (const Edit& edit : edits) {
    LineCounts before = count_former_lines(edit);
    LineCounts after = count_lines(read_or_empty(edit.file));
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (found[i].file != edit.file) continue;
      touched[i] = edit.is_new_file() || after[found[i].source] > before[found[i].source];
    }
  }
  return touched;
}

/// A checker that cannot parse a file says nothing of what else is wrong with it.
bool is_old_syntax_error(const Finding& finding) {
  const std::string message = "^" + lower_ascii(finding.message);
  const Views signs = split(
      "syntax]|invalid-syntax|syntaxerror|parsing error|couldn't parse|error: expected|unclosed "
      "delimiter|ts1005|^expected |^not strict json|^not toml|^not yaml",
      "|");
  return !finding.is_introduced && std::any_of(signs.begin(), signs.end(),
                                               [&](auto sign) { return contains(message, sign); });
}

/// For each finding, the known one that it is, or null. Those on a line of equal text pair first.
std::vector<const Finding*> pair_up(const Findings& known, const Findings& found,
                                    std::vector<bool>& is_paired) {
  std::vector<const Finding*> partners(found.size());
  for (const bool by_source : {true, false}) {
    const auto key_of = [&](const Finding& finding) {
      return identity_of(finding) + (by_source ? finding.source : "");
    };
    std::multimap<std::string, std::size_t> free;
    for (std::size_t k = 0; k < known.size(); ++k) {
      if (!is_paired[k]) free.emplace(key_of(known[k]), k);
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (partners[i] != nullptr) continue;
      const auto [first, last] = free.equal_range(key_of(found[i]));
      if (first == last) continue;
      partners[i] = &known[first->second];
      is_paired[first->second] = true;
      free.erase(first);
    }
  }
  return partners;
}

}  // namespace

std::string Edit::get_former_stamp() const {
  return former_digest.empty() ? fingerprint(former_text)
                               : former_digest.substr(0, former_digest.find(' '));
}

std::string make_text_digest(std::string_view text) {
  if (text.empty()) return "";
  std::string digest = fingerprint(text);
  for (const std::string_view line : split_lines(text)) digest.append(" ").append(line_print(line));
  return digest;
}

std::string line_print(std::string_view line) {
  return fingerprint(trim(line));
}

Findings compare(const Findings& known, bool is_exact, Findings found,
                 const std::vector<Edit>& edits) {
  std::vector<bool> is_paired(known.size());
  const auto partners = pair_up(known, found, is_paired);
  const std::vector<bool> touched = find_touched(found, edits);
  for (std::size_t k = 0; k < known.size(); ++k) {
    if (!is_paired[k] && is_old_syntax_error(known[k])) is_exact = false;
  }
  bool may_be_cut_short = false;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const bool is_new = !edits.empty() && (is_exact || touched[i]);
    found[i].is_introduced = partners[i] != nullptr ? partners[i]->is_introduced : is_new;
    found[i].is_untold = partners[i] != nullptr ? partners[i]->is_untold : is_new;
    may_be_cut_short = may_be_cut_short || found[i].is_introduced;
  }
  // Old findings that a new error hides must not count as new once it is mended.
  std::map<std::string, LineCounts> lines;
  for (std::size_t k = 0; may_be_cut_short && k < known.size(); ++k) {
    const Finding& gone = known[k];
    if (is_paired[k] || gone.is_introduced) continue;
    if (!lines.contains(gone.file)) lines[gone.file] = count_lines(read_or_empty(gone.file));
    if (gone.line == 0 || lines[gone.file].contains(gone.source)) found.push_back(gone);
  }
  return found;
}

}  // namespace belay::lint
