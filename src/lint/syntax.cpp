#include "lint/syntax.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

#include "util/json_edit.hpp"
#include "util/paths.hpp"
#include "util/strings.hpp"
#include "util/toml.hpp"

namespace belay::lint {
namespace {

bool allows_comments(const std::string& file) {
  const std::string_view name = name_of(file);
  return name.ends_with(".jsonc") || name.starts_with("tsconfig") || name.starts_with("jsconfig") ||
         name.ends_with("devcontainer.json") ||
         is_listed(name_of(parent_of(file)), ".vscode .zed") ||
         is_listed(name,
                   ".eslintrc.json .babelrc.json .oxlintrc.json deno.json tslint.json typedoc.json "
                   "turbo.json nx.json rush.json api-extractor.json cspell.json "
                   "language-configuration.json");
}

Findings check_json(const std::string& file, std::string_view text) {
  const auto parsed = JsonEditor::parse(allows_comments(file) ? as_strict_json(std::string(text))
                                                              : std::string(text));
  if (parsed) return {};
  const std::string_view error = parsed.error().message;
  return {{file, to_integer(split(error, " ,")[1]).value_or(1),
           std::string(error.substr(error.find(": ") + 2))}};
}

Findings check_toml(const std::string& file, std::string_view text) {
  const toml::parse_result parsed = parse_toml(text);
  if (parsed) return {};
  return {{file, parsed.error().source().begin.line,
           fmt::format("not TOML ({})", parsed.error().description())}};
}

/// Building no tree keeps aliases from multiplying.
class YamlSkimmer final : public YAML::EventHandler {
 public:
  void OnDocumentStart(const YAML::Mark& mark) override {
    // At some stray characters the parser gives empty documents for ever.
    if (mark.pos == last_start_) throw YAML::ParserException(mark, "unexpected character");
    last_start_ = mark.pos;
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
  void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t,
                const std::string&) override {}
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}

 private:
  int last_start_ = -1;
};

Findings check_yaml(const std::string& file, std::string_view text) {
  // A template is YAML only once it is filled in. A workflow's `${{ }}` is plain text.
  if (contains(replace_all(text, "${{", ""), "{{") || contains(text, "{%") || contains(text, "<%"))
    return {};
  // The parser takes the end of the text for a closing quote if a line break comes before it.
  std::istringstream stream{std::string(text.substr(0, text.find_last_not_of(" \t\r\n") + 1))};
  try {
    YAML::Parser parser(stream);
    for (YamlSkimmer skimmer; parser.HandleNextDocument(skimmer);) {
    }
  } catch (const YAML::Exception& error) {
    return {{file, std::max(error.mark.line + 1, 1), fmt::format("not YAML ({})", error.msg)}};
  }
  return {};
}

}  // namespace

std::string as_strict_json(std::string text) {
  std::size_t comma = std::string::npos;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view pair = std::string_view(text).substr(i, 2);
    if (pair == "//" || pair == "/*") {
      const std::size_t close =
          pair == "//" ? std::min(text.find('\n', i), text.size()) : text.find("*/", i + 2);
      if (close == std::string::npos) break;
      for (const std::size_t end = pair == "//" ? close : close + 2; i < end; ++i) {
        if (text[i] != '\n') text[i] = ' ';
      }
      --i;
    } else if (!is_space(text[i])) {
      if ((text[i] == '}' || text[i] == ']') && comma != std::string::npos) text[comma] = ' ';
      comma = text[i] == ',' ? i : std::string::npos;
      if (text[i] != '"') continue;
      for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\' ? 1 : 0;
    }
  }
  return text;
}

Findings check_syntax(const std::string& file, std::string_view text) {
  const std::string extension = extension_of(file);
  if (extension == "toml") return check_toml(file, text);
  return is_listed(extension, "yaml yml") ? check_yaml(file, text) : check_json(file, text);
}

}  // namespace belay::lint
