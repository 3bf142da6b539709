#include "memory/slug.hpp"

#include "memory/record.hpp"
#include "state/redact.hpp"

namespace belay::memory {
namespace {

constexpr std::size_t k_max_made_bytes = 55;

std::string dashed(std::string_view text, bool only_ascii) {
  std::string words = lower_ascii(text);
  for (char& c : words) {
    if (!is_alnum(c) && (only_ascii || static_cast<unsigned char>(c) < 0x80)) c = ' ';
  }
  std::string slug;
  for (const std::string_view word : split(words)) {
    if (!slug.empty() && slug.size() + 1 + word.size() > k_max_made_bytes) break;
    append_part(slug, head_of(word, k_max_made_bytes), "-");
  }
  return slug;
}

std::string marked(std::string_view name) {
  std::string slug = dashed(redact(name), true);
  append_part(slug, fingerprint(name).substr(0, 8), "-");
  return slug;
}

}  // namespace

std::string slug_of_title(std::string_view title) {
  const std::string slug = dashed(redact(title), false);
  return is_valid_slug(slug) ? slug : marked(title);
}

std::string slug_of_name(std::string_view name) {
  return is_valid_slug(name) && redact(name) == name ? std::string(name) : marked(name);
}

std::string portable_name(std::string_view slug) {
  return dashed(slug, true) == slug ? std::string(slug) : marked(slug);
}

Strings split_tags(std::string_view list) {
  Strings tags;
  for (const std::string_view tag : split(list, ",")) tags.emplace_back(trim(tag));
  return tags;
}

}  // namespace belay::memory
