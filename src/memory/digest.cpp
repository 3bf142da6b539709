#include "memory/digest.hpp"

#include "memory/database.hpp"
#include "memory/digest_file.hpp"
#include "memory/scope.hpp"
#include "state/locations.hpp"
#include "state/stored_record.hpp"

namespace belay::memory {
namespace {

constexpr std::size_t k_max_message_bytes = 600;

struct StoredRule {
  std::string slug;
  std::string match;
  std::string action;
  std::string message;
  Time expires = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("slug", slug);
    visit("match", match);
    visit("action", action);
    visit("message", message);
    visit("expires", expires);
  }
};

struct StoredDigest {
  bool has_records = false;
  bool has_recaps = false;
  std::vector<StoredRule> rules;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("has_records", has_records);
    visit("has_recaps", has_recaps);
    visit("rules", rules);
  }
};

/// A first line that checks the rest, since damage that still parses could drop a rule.
std::string sealed(const std::string& text) {
  return fingerprint(text) + "\n" + text;
}

std::optional<StoredDigest> unsealed(const std::string& file) {
  const std::string text = file.substr(file.find('\n') + 1);
  return sealed(text) == file ? parse_stored<StoredDigest>(text) : std::nullopt;
}

StoredDigest digest_of(const std::string& own_scope, std::string_view scope) {
  if (auto stored = unsealed(read_or_empty(digest_file(scope), 8 * k_mebibyte))) return *stored;
  Database database(own_scope, Store::Caller::hook);
  // If the database fails too, recall is sent to it and reports why.
  return unsealed(database.restore_digest(scope)).value_or(StoredDigest{true, true, {}});
}

}  // namespace

std::string digest_folder() {
  return data_folder() + "/memory-digests";
}

std::string digest_file(std::string_view scope) {
  return fmt::format("{}/{}", digest_folder(), scope.empty() ? "global" : scope);
}

std::string digest_text(Sqlite& database, std::string_view scope) {
  const auto has_kind = [&](std::string_view comparison) {
    return database.number(
               fmt::format(
                   "SELECT 1 FROM records WHERE scope = ? AND forgotten = 0 AND kind {} 'session'",
                   comparison),
               scope) != 0;
  };
  StoredDigest digest{has_kind("<") || has_kind(">"), has_kind("="), {}};
  for (Rows rows = database.query(
           "SELECT slug, matcher, action, title, body, expires FROM records INDEXED BY approved "
           "WHERE scope = ? AND trusted AND matcher != '' ORDER BY id",
           scope);
       rows.next();) {
    std::string message(rows.text(3));
    if (rows.text(4) != message) append_part(message, trim(rows.text(4)), ": ");
    digest.rules.push_back({std::string(rows.text(0)), std::string(rows.text(1)),
                            std::string(rows.text(2)), shorten(message, k_max_message_bytes),
                            rows.integer(5)});
  }
  return sealed(stored_text(digest));
}

Digest read_digest(const Project& project) {
  Digest digest;
  if (!exists(database_file())) return digest;
  const std::string own_scope = scope_of(project);
  for (const std::string_view scope : {std::string_view(own_scope), std::string_view()}) {
    const StoredDigest stored = digest_of(own_scope, scope);
    digest.has_records |= stored.has_records;
    digest.has_recaps |= stored.has_recaps;
    for (const StoredRule& rule : stored.rules) {
      if (rule.expires != 0 && rule.expires <= now()) continue;
      digest.rules.push_back({"memory:" + rule.slug, rule.match, rule.action, rule.message});
    }
  }
  return digest;
}

}  // namespace belay::memory
