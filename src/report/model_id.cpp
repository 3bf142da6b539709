#include "report/model_id.hpp"

#include <re2/re2.h>

#include "util/strings.hpp"

namespace belay {

std::string normalise_model_id(std::string_view id) {
  // A path or an ARN; then dotted qualifiers such as "us.anthropic.", or Databricks' own prefix.
  static const RE2 prefix(R"(^(?:.*[/,])?(?:[a-z_-]+[.:])*(?:databricks-)?)");
  // A date, "latest" or the alias "-0", a Bedrock revision, a Vertex version, a routing variant, a
  // context size.
  static const RE2 suffix(
      R"((?:-0|-\d{8}|-\d{4}-\d\d-\d\d|-latest)?(?:-v\d+)?(?:@\w+)?(?::\d+(?::\d+[km])?)?)"
      R"((?::(?:beta|thinking|nitro|floor|online|exacto))?(?:\[\w+\])?$)");
  // Some routers put the version before the family, as the vendor did up to version 3.
  static const RE2 version_first(R"(^claude-([4-9](?:[.-]\d)?)-([a-z]+)$)");
  std::string name = lower_ascii(trim(id));
  RE2::Replace(&name, prefix, "");
  RE2::Replace(&name, suffix, "");
  RE2::Replace(&name, version_first, R"(claude-\2-\1)");
  return name;
}

}  // namespace belay
