#include "state/credential_name.hpp"

#include <array>

#include "state/word_filter.hpp"

namespace belay {
namespace {

constexpr std::size_t k_max_name_bytes = 80;

struct Keyword {
  std::string_view word;
  NameKind kind;
  /// Also matches at the end of a longer word, as in `PGPASSWORD`.
  bool is_suffix = false;
};

using enum NameKind;
// clang-format off
constexpr auto k_keywords = std::to_array<Keyword>({
    {"password", password, true}, {"passwd", password, true}, {"passphrase", password, true},
    {"passcode", password}, {"pass", password, true}, {"pwd", password, true}, {"pw", password},
    {"passw", password}, {"pswd", password}, {"pword", password}, {"rootpw", password},
    {"bindpw", password}, {"psk", password}, {"secret", password, true}, {"mnemonic", password},
    {"passwort", password, true}, {"kennwort", password}, {"wachtwoord", password},
    {"passe", password}, {"senha", password}, {"contraseña", password, true},
    {"hasło", password, true}, {"пароль", password, true}, {"Пароль", password, true},
    {"密码", password, true}, {"パスワード", password, true}, {"비밀번호", password, true},
    {"token", token, true}, {"credential", token}, {"credentials", token}, {"creds", token},
    {"authorization", token}, {"bearer", token}, {"jwt", token}, {"pepper", token},
    {"токен", token, true}, {"密钥", token, true},
    {"pin", pin}, {"otp", pin}, {"totp", pin}, {"cvv", pin}, {"cvc", pin},
    {"signingkey", public_value}, {"appid", ambiguous}, {"code", ambiguous}, {"codes", ambiguous},
    {"key", ambiguous, true}, {"keys", ambiguous}, {"tokens", ambiguous}, {"secrets", ambiguous},
    {"passwords", ambiguous}, {"auth", ambiguous, true}, {"cookie", ambiguous},
    {"session", ambiguous}, {"sessionid", ambiguous, true}, {"sessid", ambiguous, true},
    {"sid", ambiguous}, {"sig", ambiguous}, {"signature", ambiguous}, {"salt", ambiguous},
    {"community", ambiguous, true},
    {"pat", ambiguous}, {"hmac", ambiguous}, {"seed", ambiguous}, {"license", ambiguous},
    {"id", public_value}, {"ids", public_value}, {"uuid", public_value}, {"guid", public_value},
    {"sha", public_value}, {"md", public_value}, {"hash", public_value}, {"digest", public_value},
    {"checksum", public_value}, {"sum", public_value}, {"integrity", public_value},
    {"fingerprint", public_value}, {"thumbprint", public_value}, {"etag", public_value},
    {"commit", public_value}, {"rev", public_value}, {"revision", public_value},
    {"nonce", public_value}, {"cursor", public_value}, {"public", public_value},
    {"pub", public_value}, {"cert", public_value}, {"certificate", public_value},
    {"request", public_value}, {"trace", public_value}, {"address", public_value},
    {"kid", public_value}, {"cid", public_value},
});
// clang-format on

// Trailing words that leave the meaning of a name unchanged: `DB_PASSWORD_PROD`.
constexpr std::string_view k_qualifiers =
    "value val str string text plain plaintext raw b base hex encoded prod production staging "
    "stage dev test qa live local old new data confirm confirmation v primary secondary backup "
    "admin root default";
// Trailing words that make a name describe a credential instead of holding it: `TOKEN_FILE`.
constexpr std::string_view k_attributes =
    "file path dir directory url uri endpoint host name names type kind header field label prefix "
    "suffix env var ref arn length len size limit count ttl expiry expires expiration lifetime "
    "timeout age at version algorithm alg method mode format policy pattern regex provider "
    "command cmd issuer audience scope model hasher encryption rounds user username store";
constexpr std::string_view k_secret_key_prefixes =
    "api access secret private priv signing sign encryption encrypt enc crypto master license "
    "licence client app application auth account shared preshared subscription service admin "
    "consumer hmac jwt aes session deploy write webhook security unseal recovery activation "
    "product functions developer cookie stream";
constexpr std::string_view k_public_prefixes =
    "public pub publishable foreign sort cache partition idempotency object row lookup "
    "dedup dedupe hash range shard group storage host site gpg pgp kms page next continuation "
    "pagination cancellation sync max min eos bos pad unk sep cls mask unexpected invalid design "
    "existing pull project translation by com sur over under render multi first second tik";

struct Match {
  NameKind kind = other;
  std::string_view keyword;
  /// The letters before a suffix keyword: `api` in `apikey`.
  std::string_view prefix;
};

constexpr WordFilter make_keyword_filter(NameKind minimum_kind) {
  WordFilter filter;
  for (const Keyword& keyword : k_keywords) {
    if (keyword.kind >= minimum_kind) filter.add_words(keyword.word);
  }
  return filter;
}
constexpr WordFilter k_keyword_filter = make_keyword_filter(public_value);
constexpr WordFilter k_credential_filter = make_keyword_filter(ambiguous).add_words("phrase");

Match match_keyword(std::string_view word) {
  if (!k_keyword_filter.may_match(word)) return {};
  const auto equals_lowercase = [](char c, char lower) {
    return c == lower || (is_uppercase(c) && c + ('a' - 'A') == lower);
  };
  for (const Keyword& keyword : k_keywords) {
    const std::size_t size = keyword.word.size();
    if ((word.size() == size || (keyword.is_suffix && word.size() > size)) &&
        equals_lowercase(word.back(), keyword.word.back()) &&
        std::ranges::equal(word.substr(word.size() - size), keyword.word, equals_lowercase)) {
      return {keyword.kind, keyword.word, word.substr(0, word.size() - size)};
    }
  }
  return {};
}

/// Refines `match` by the word before it: `api_key` is a token, `cache_key` is public.
NameKind apply_prefix(const Match& match, std::string_view previous_word) {
  const std::string_view prefix = match.prefix.empty() ? previous_word : match.prefix;
  if (match.keyword.starts_with("code")) {
    if (is_listed_ignoring_case(prefix, "recovery backup access auth authorization activation"))
      return token;
    return is_listed_ignoring_case(prefix, "verification security door alarm pin fa mfa otp")
               ? pin
               : other;
  }
  if (match.keyword == "community" && !prefix.empty())
    return is_listed_ignoring_case(prefix, "snmp server ro rw") ? token : other;
  if (prefix.empty() || match.kind == public_value) return match.kind;
  if (match.keyword == "key" && is_listed_ignoring_case(prefix, k_secret_key_prefixes))
    return token;
  if (is_listed(match.keyword, "key keys token tokens pass secret") &&
      is_listed_ignoring_case(prefix, k_public_prefixes))
    return match.kind == password ? other : public_value;
  if (match.keyword == "pin")
    return is_listed_ignoring_case(prefix, "led gpio version") ? other : pin;
  if (is_listed_ignoring_case(previous_word, "no ask")) return other;  // `--no-password`
  const bool is_english_word =
      is_listed_ignoring_case(match.prefix, "mon don tur hoc hot joc whis no old");
  return is_english_word ? other : match.kind;
}

}  // namespace

bool is_listed_ignoring_case(std::string_view word, std::string_view words) {
  return word.size() <= k_max_name_bytes && is_listed(lower_ascii(word), words);
}

Views split_identifier(std::string_view identifier) {
  Views words;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= identifier.size(); ++i) {
    const bool is_separator =
        i == identifier.size() || !(is_letter(identifier[i]) || is_non_ascii(identifier[i]));
    const bool is_camel_boundary = !is_separator && i > start && is_uppercase(identifier[i]) &&
                                   (is_lowercase(identifier[i - 1]) ||
                                    (i + 1 < identifier.size() && is_lowercase(identifier[i + 1])));
    if (!is_separator && !is_camel_boundary) continue;
    if (i > start) words.push_back(identifier.substr(start, i - start));
    start = is_separator ? i + 1 : i;
  }
  return words;
}

bool may_name_credential(std::string_view text) {
  return k_credential_filter.may_match(text);
}

NameKind classify_name(std::string_view name) {
  if (name.size() < 2 || name.size() > k_max_name_bytes) return other;
  if (std::ranges::all_of(name.substr(1), is_lowercase))
    return apply_prefix(match_keyword(name), "");
  const Views words = split_identifier(name);
  if (after_prefix(name, "publickey")) return public_value;
  bool is_last = true;
  for (std::size_t i = words.size(); i-- > 0;) {
    const Match match = match_keyword(words[i]);
    if (match.kind != other) {
      const NameKind kind = apply_prefix(match, i > 0 ? words[i - 1] : "");
      if (is_last) return kind;
      const bool is_attribute = is_listed_ignoring_case(words.back(), k_attributes);
      if (kind >= token) return is_attribute ? public_value : ambiguous;
    }
    is_last = is_last && i > 0 && is_listed_ignoring_case(words[i], k_qualifiers);
  }
  return other;
}

}  // namespace belay
