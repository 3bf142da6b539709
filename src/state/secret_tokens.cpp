// Detects secrets that need no assignment: by their format, or by their entropy and context.
#include "state/credential_name.hpp"
#include "state/secret_detectors.hpp"
#include "state/secret_value.hpp"

namespace belay {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t k_min_token_bytes = 16;
constexpr std::size_t k_max_examined_bytes = 256;

// Prefixes that vendors add so that scanners can recognise their credentials.
constexpr std::string_view k_secret_prefixes =
    "sk- sk_ rk_ whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt- glsa_ glc_ "
    "npm_ hf_ pypi- dop_v1_ doo_v1_ AKIA ASIA AIza ya29. GOCSPX- xoxa- xoxb- xoxc- xoxe- xoxp- "
    "xoxr- xoxs- xapp- xai- gsk_ r8_ pplx- shpat_ shpss_ shpca_ lin_api_ sbp_ sb_secret_ ntn_ "
    "secret_ dckr_pat_ ATATT ATBB hvs. hvb. tskey- sq0atp- sq0csp- AGE-SECRET-KEY- PMAK- SG. dapi "
    "key- dp.st. dp.pt. pscale_ rubygems_ sntrys_ sntryu_ NRAK- figd_ nfp_ pul- xkeysib- re_ "
    "lsv2_ tvly- nvapi- pat- squ_ sqp_";
// Prefixes of public keys, digests and object identifiers.
constexpr std::string_view k_public_prefixes =
    "pk_ pk- sha1- sha256- sha384- sha512- AAAA Qm toolu_ srvtoolu_ msg_ req_ call_ resp_ "
    "chatcmpl- "
    "cus_ pi_ ch_ sub_ evt_ acct_ price_ prod_ cs_ user_ org_ org- file- dpl_ prj_";

bool is_token_character(char c) {
  return is_name_character(c) || c == '+' || c == '/' || c == '~';
}

std::size_t match_prefix(std::string_view token, std::string_view prefixes) {
  for (auto at = prefixes.find(token.substr(0, 2)); at != npos;
       at = prefixes.find(token.substr(0, 2), at + 1)) {
    const std::string_view prefix = prefixes.substr(at, prefixes.find(' ', at) - at);
    if ((at == 0 || prefixes[at - 1] == ' ') && token.starts_with(prefix)) return prefix.size();
  }
  return 0;
}

bool is_vendor_token(std::string_view token) {
  if (token.size() < k_min_token_bytes) return false;
  if (token.starts_with("eyJ"))
    return std::ranges::count(token, '.') >= 2 && !contains(token, "...");
  const std::size_t prefix_size = match_prefix(token, k_secret_prefixes);
  if (prefix_size == 0) return false;
  const std::string_view body = token.substr(prefix_size, k_max_examined_bytes);
  if (body.size() < 12 || is_placeholder(body)) return false;
  // These prefixes are also words, which can start a slug or an identifier.
  if (is_listed(token.substr(0, prefix_size), "key- pat- re_ secret_") &&
      (body.size() < 24 || !has_high_entropy(body) || std::ranges::count(body, '-') > 5))
    return false;
  const auto is_generated = [](std::string_view part) {
    return part.size() >= 10 && (std::ranges::any_of(part, is_digit) || has_high_entropy(part));
  };
  return (has_high_entropy(body) && std::ranges::any_of(body, is_uppercase)) ||
         std::ranges::any_of(split(body, "-_."), is_generated) ||
         (is_uppercase(token[0]) && body.size() == 16 && std::ranges::none_of(body, is_lowercase));
}

/// Returns the kind of the nearest name before a token, or `other` if there is none.
NameKind classify_context(std::string_view line_prefix, bool is_hash_like) {
  constexpr std::size_t k_max_distance = 8;
  if (const std::size_t separator = line_prefix.rfind("&&"); separator != npos)
    line_prefix.remove_prefix(separator);
  const Views words = split(line_prefix, " \t\"'`=:,;()[]{}<>*|?&");
  if (words.empty()) return NameKind::other;
  // A preposition introduces a revision or an object: "fixed the token refresh in 9fceb02".
  if (is_hash_like &&
      is_listed_ignoring_case(words.back(),
                              "in at since by of for from on after before see user agent job run"))
    return NameKind::public_value;
  const auto names_hash = [](std::string_view word) {
    return is_listed_ignoring_case(word,
                                   "sha sha1 sha256 sha-256 md5 hash checksum digest fingerprint");
  };
  if (is_hash_like && classify_name(words.back()) < NameKind::token &&
      std::ranges::any_of(words, names_hash))
    return NameKind::public_value;
  for (std::size_t distance = 1; distance <= std::min(words.size(), k_max_distance); ++distance) {
    const std::size_t index = words.size() - distance;
    if (contains(words[index], "/") && distance > 1) continue;
    if (distance == 1 && (words[index].ends_with("login") || words[index] == "AUTH"))
      return NameKind::token;
    NameKind kind = classify_name(words[index]);
    if (kind == NameKind::ambiguous && index > 0) {
      const NameKind compound = classify_name(join_views(words[index - 1], words[index]));
      if (compound != NameKind::other) kind = compound;
    }
    if (kind == NameKind::ambiguous && is_hash_like) {
      const bool is_key = lower_ascii(words[index]).ends_with("key");
      if ((!is_key && (words[index] != "auth" || distance > 3)) ||
          contains(lower_ascii(line_prefix), "gpg"))
        return NameKind::public_value;
    }
    if (kind != NameKind::other) return kind;
  }
  return NameKind::other;
}

/// Judges a token of no known format. `before` and `after` are the rest of its line.
bool is_random_secret(std::string_view token, std::string_view before, std::string_view after) {
  const bool has_digit = std::ranges::any_of(token, is_digit);
  if (!has_digit && (token.size() < 32 || std::ranges::count_if(token, is_uppercase) < 8))
    return false;
  const bool is_in_location =
      (is_one_of(token.front(), "/.~") &&
       !(token.size() >= 40 && token.size() % 4 == 0 &&
         std::ranges::count_if(token, is_uppercase) > 10 && !token.starts_with("//"))) ||
      contains(token, "..") || contains(token, "cache") || before.ends_with('\\') ||
      before.ends_with('@') || std::ranges::any_of(split(token, "/."), [&](std::string_view part) {
        return part.size() >= 3 && part.size() < token.size() && part.size() < 12 &&
               std::ranges::all_of(part, is_lowercase);
      });
  // A generated suffix on a name: `token-service-7d9f8b6c5d-x2x9z`
  const auto is_word = [](std::string_view part) {
    return part.size() >= 4 && std::ranges::all_of(part, is_lowercase) && !has_high_entropy(part);
  };
  if (is_in_location ||
      (std::ranges::count_if(split(token, "-"), is_word) >= 2 &&
       std::ranges::none_of(token, is_uppercase)) ||
      after.starts_with('(') || match_prefix(token, k_public_prefixes) > 0 ||
      classify_value(token) != ValueShape::random)
    return false;
  const bool is_hash_like = is_hexadecimal(token);

  const NameKind context = classify_context(before, is_hash_like);
  // In an argument list, the name before the token is another argument.
  const bool is_next_argument = !is_hash_like && trim_right(before, "\"'").ends_with(", ");
  if (context != NameKind::other && !(context == NameKind::public_value && is_next_argument))
    return context != NameKind::public_value;
  if (is_hash_like) {
    // "Use 9fceb02... as the API key"
    const Views words = split(after);
    return words.size() > 1 && is_listed(words[0], "as is") &&
           std::ranges::any_of(words, [](std::string_view word) {
             return classify_name(trim_punctuation(word)) >= NameKind::ambiguous;
           });
  }
  const bool is_encoded_data = contains(before, "base64") || before.ends_with("h1:") ||
                               contains(after, "base64") ||
                               contains(before.substr(before.rfind(' ') + 1), "://");
  const auto is_long_segment = [](std::string_view part) {
    return part.size() >= 24 && has_high_entropy(part) && !is_hexadecimal(part);
  };
  // Identifiers in one case, such as a ULID or a base-32 digest, have up to 32 characters.
  const bool has_both_cases =
      std::ranges::any_of(token, is_uppercase) && std::ranges::any_of(token, is_lowercase);
  return token.size() >= (has_both_cases ? 24 : 36) && has_digit && !is_encoded_data &&
         std::ranges::any_of(split(token, "-_."), is_long_segment);
}

void check_token(std::string_view text, std::string_view token, Views& secrets) {
  const std::size_t start = get_offset(text, token);
  const std::string_view before = get_line_prefix(text, start);
  const Views segments = split(token, "/");
  for (const std::string_view segment : segments) {
    if (is_vendor_token(segment)) return secrets.push_back(join_views(segment, token));
  }
  // A Telegram bot token: a numeric identifier, a colon and the key.
  if (token.starts_with("AA") && token.size() >= 32 && before.size() > 8 && before.ends_with(':') &&
      is_digit(before[before.size() - 2]) && is_digit(before[before.size() - 8]))
    return secrets.push_back(segments.front());
  // The last segment authorises the caller in a webhook's URL, and directly after an API version.
  if (token.starts_with("//") && segments.size() > 2 && segments.back().size() >= 16 &&
      (contains(token, "hook") || (segments.size() == 3 && is_listed(segments[1], "v2 v3"))) &&
      classify_value(segments.back()) == ValueShape::random)
    return secrets.push_back(segments.back());
  const std::string_view after = text.substr(start + token.size(), 40);
  if (is_random_secret(token.substr(0, k_max_examined_bytes), before,
                       after.substr(0, after.find('\n'))))
    secrets.push_back(token);
}

/// Handles `scheme://user:password@host` and `scheme://token@host`. `rest` follows the `://`.
void check_url(std::string_view rest, Views& secrets) {
  const std::string_view url = take_while(rest.substr(0, k_max_examined_bytes), [](char c) {
    return !is_space(c) && !is_one_of(c, "\"'`");
  });
  const std::size_t first_at = url.find('@');
  if (first_at == npos) return;
  const std::string_view user_info = url.substr(0, url.rfind('@', url.find('/', first_at)));
  const std::string_view user = user_info.substr(0, user_info.find(':'));
  if (contains(user, "/")) return;
  if (user.size() >= k_min_token_bytes && classify_value(user) == ValueShape::random)
    secrets.push_back(user);
  if (user.size() == user_info.size()) return;
  const std::string_view password = user_info.substr(user.size() + 1);
  const bool is_port = password.substr(take_while(password, is_digit).size()).starts_with('/');
  if (!is_port && !is_placeholder(password) &&
      !is_listed_ignoring_case(password, "password pass passwd pwd pw token changeme"))
    secrets.push_back(password);
}

/// Returns the size of the PEM block at the start of `rest`, and records it if it is private.
std::size_t check_pem_block(std::string_view rest, Views& secrets) {
  const std::size_t label_end = rest.substr(0, 64).find("-----", 5);
  if (label_end == npos) return 0;
  const std::string_view body = rest.substr(label_end + 5);
  const std::size_t next_marker = std::min(body.find("-----"), body.size());
  // Without a base64 line after it, the header is only mentioned.
  const Views words =
      split(body.substr(0, std::min(next_marker, k_max_examined_bytes)), " \t\r\n\\");
  const bool has_content = std::ranges::any_of(words, [](std::string_view word) {
    return word.starts_with("MII") || has_high_entropy(word);
  });
  const bool is_closed = body.substr(next_marker).starts_with("-----END");
  if (!has_content && !(is_closed && words.size() == 1 && !is_placeholder(words[0]))) return 0;
  std::size_t size = label_end + 5 + next_marker;
  if (is_closed) {
    const std::size_t footer_end = rest.substr(size, 64).find("-----", 5);
    size += footer_end == npos ? 5 : footer_end + 5;
  }
  const bool is_private = contains(rest.substr(0, label_end), "PRIVATE") ||
                          contains(rest.substr(0, label_end), "Static key");
  if (is_private) secrets.push_back(rest.substr(0, size));
  return is_private || is_closed ? size : 0;
}

/// Returns the size of the private part of a PuTTY key file, which starts `rest`.
std::size_t check_putty_key(std::string_view rest, Views& secrets) {
  const std::string_view header = take_while(rest.substr(0, 24), [](char c) { return c != '\n'; });
  const std::string_view lines = take_while(
      rest.substr(header.size()), [](char c) { return is_alnum(c) || is_one_of(c, "+/=\r\n"); });
  const std::string_view key =
      trim(lines.ends_with("Private") ? lines.substr(0, lines.size() - 7) : lines);
  if (key.size() >= k_min_token_bytes) secrets.push_back(key);
  return header.size();
}

/// Returns the size of a crypt(3) password hash at the start of `rest`, or 0.
std::size_t check_password_hash(std::string_view rest, Views& secrets) {
  const std::string_view scheme = take_while(rest.substr(1, 10), is_alnum);
  if (!rest.substr(1 + scheme.size()).starts_with('$') ||
      !is_listed(scheme, "1 2a 2b 2y 5 6 y apr1 argon2i argon2id"))
    return 0;
  const std::string_view hash = take_while(rest.substr(0, k_max_examined_bytes), [](char c) {
    return is_token_character(c) || is_one_of(c, "$=,");
  });
  if (hash.size() < 28 || contains(hash, "...")) return 0;
  secrets.push_back(hash);
  return hash.size();
}

}  // namespace

void find_secret_tokens(std::string_view text, Views& secrets) {
  for (std::size_t offset = 0; offset < text.size();) {
    const std::string_view rest = text.substr(offset);
    if (is_space(rest.front())) {
      ++offset;
      continue;
    }
    std::size_t size = 0;
    if (rest.starts_with("://")) check_url(rest.substr(3), secrets);
    if (rest.starts_with("-----BEGIN ")) size = check_pem_block(rest, secrets);
    if (rest.starts_with("Private-Lines: ")) size = check_putty_key(rest, secrets);
    if (rest.starts_with('$')) size = check_password_hash(rest, secrets);
    const bool is_block = size > 0;
    if (rest.starts_with("\\n")) size = 2;
    if (size == 0) {
      size = take_while(rest, [](char c) { return is_token_character(c); }).size();
    }
    if (size >= k_min_token_bytes && !is_block) {
      const std::size_t padding =
          take_while(rest.substr(size, 3), [](char c) { return c == '='; }).size();
      const bool is_padded = size + padding == rest.size() || !is_alnum(rest[size + padding]);
      std::string_view token = rest.substr(0, is_padded ? size + padding : size);
      if (!token.ends_with("...")) token = trim_right(token, ".");
      if (token.size() >= k_min_token_bytes) check_token(text, token, secrets);
    }
    offset += std::max<std::size_t>(size, 1);
  }
}

}  // namespace belay
