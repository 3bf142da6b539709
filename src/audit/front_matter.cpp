#include "audit/front_matter.hpp"

namespace belay::audit {

std::optional<memory::Fields> checked_front_matter(const Document& document, std::string_view kind,
                                                   Flaws& flaws) {
  if (!document.text.starts_with("---")) {
    flaws.push_back({{document.path},
                     Severity::warning,
                     fmt::format("this {} does not start with front matter", kind),
                     "Start it with the lines `---`, `name: ...`, `description: ...` and `---`."});
    return std::nullopt;
  }
  auto fields = memory::read_front_matter(document.text);
  if (!fields) {
    Flaw flaw{{document.path}, Severity::warning, fields.error().message, "Write `name: value`."};
    static const RE2 parts(R"((\d+): (.*?)(?:\. ([A-Z].*))?)");
    std::string fix;
    RE2::FullMatch(fields.error().message, parts, &flaw.place.line, &flaw.message, &fix);
    if (!fix.empty()) flaw.fix = fix + ".";
    // A host may forgive loose YAML, but not a missing end.
    if (!contains(document.text, "\n---")) flaw.severity = Severity::error;
    flaws.push_back(std::move(flaw));
    return std::nullopt;
  }
  for (const std::string_view key : {"name", "description"}) {
    if (!trim(fields->first_of(key)).empty()) continue;
    flaws.push_back({place_of_key(document, key), Severity::warning,
                     fmt::format("this {} has no {}", kind, key),
                     fmt::format("Add `{}: ...` to the front matter.", key)});
  }
  return std::move(*fields);
}

Place place_of_key(const Document& document, std::string_view key) {
  for (const Line& line : document.prose) {
    if (line.number > 1 && line.text.starts_with("---")) break;
    if (trim(line.text).starts_with(fmt::format("{}:", key))) return document.place_of(line);
  }
  return {document.path};
}

}  // namespace belay::audit
