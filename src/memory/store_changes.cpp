// The store's writers that anyone may call.
#include "memory/admission.hpp"
#include "memory/database.hpp"
#include "memory/rows.hpp"
#include "util/files.hpp"

namespace belay::memory {
namespace {

void make_new(Record& record) {
  record.id = 0;
  record.trusted = record.forgotten = record.has_proposal = false;
  if (record.created == 0) record.created = now();
  if (record.updated == 0) record.updated = now();
}

Result<> check_slug_is_free(Database& database, const Record& record) {
  const auto taken = load_row(database.sql, database.scope_of(record), record.slug);
  if (taken && taken->forgotten) {
    return fail(
        "\"{0}\" was forgotten. Choose another slug, or free this one with `belay memory erase "
        "{0}`",
        record.slug);
  }
  if (taken || (!record.global && database.is_hidden(record))) {
    return fail("\"{}\" already exists. Update that record, or choose another slug", record.slug);
  }
  return {};
}

Result<> check_is_no_duplicate(Store& store, const Record& record) {
  const auto similar = store.search(record.title + "\n" + record.body, {.limit = 8});
  if (!similar) return pass_on(similar);
  for (const Hit& hit : *similar) {
    if (hit.record.kind != "session" && is_near_duplicate(record, hit.record)) {
      return fail("this is a near-duplicate of \"{}\". Update that record instead",
                  hit.record.slug);
    }
  }
  return {};
}

}  // namespace

Result<> Store::batch(const std::function<Result<>()>& work) {
  return inside_->write(work);
}

Result<Record> Store::add(Record record, const Actor& actor, bool refuse_duplicates) {
  if (record.author.empty()) record.author = actor.name;
  auto added = admitted(std::move(record));
  if (!added) return added;
  make_new(*added);
  if (!actor.is_owner && added->origin == Origin::owner) added->origin = Origin::agent;
  if (!actor.is_owner && added->origin == Origin::agent) {
    added->strength = std::min(added->strength, 1.0);
    added->successes = 0;
  }
  const auto done = inside_->write([&]() -> Result<> {
    if (auto free = check_slug_is_free(*inside_, *added); !free) return free;
    if (refuse_duplicates) {
      if (auto fresh = check_is_no_duplicate(*this, *added); !fresh) return fresh;
    }
    inside_->save_and_index(*added);
    inside_->note_change(*added, "added", actor.name);
    return {};
  });
  if (!done) return pass_on(done);
  return added;
}

Result<Updated> Store::update(const Record& record, const Actor& actor, std::string_view reason) {
  const auto text = admitted(record);
  if (!text) return pass_on(text);
  Updated updated = Updated::unchanged;
  const auto done = inside_->write([&]() -> Result<> {
    auto stored = inside_->require(record.slug);
    if (!stored) return pass_on(stored);
    if (has_same_text(*stored, *text)) return {};
    Record edited = *stored;
    take_text(edited, *text);
    if (stored->trusted && !actor.is_owner) {
      updated = Updated::awaits_review;
      const auto waiting = load_proposal(inside_->sql, *stored);
      if (waiting && has_same_text(*waiting, edited)) return {};
      stored->has_proposal = true;
      inside_->save(*stored);
      save_proposal(inside_->sql, edited);
      inside_->note_change(edited, "proposed", actor.name, reason);
      return {};
    }
    updated = Updated::applied;
    edited.trusted = edited.has_proposal = false;
    // "Worked 3 of 3 times" was said of other steps.
    if (is_fix(edited) && skill_part(edited.body, "steps") != skill_part(stored->body, "steps"))
      edited.successes = edited.failures = 0;
    edited.updated = now();
    if (!actor.is_owner && edited.origin == Origin::owner) edited.origin = Origin::agent;
    inside_->save_and_index(edited);
    inside_->note_change(edited, "updated", actor.name, reason);
    return {};
  });
  return done.map([&] { return updated; });
}

Result<bool> Store::publish_recap(Record record) {
  record.kind = "session";
  record.global = false;
  auto recap = admitted(std::move(record));
  if (!recap) return pass_on(recap);
  make_new(*recap);
  bool is_published = false;
  const auto done = inside_->write([&]() -> Result<> {
    if (inside_->sql.number("SELECT 1 FROM erased_recaps WHERE fingerprint = ?",
                            fingerprint(inside_->project + recap->slug)) != 0) {
      return {};
    }
    const auto old = load_row(inside_->sql, inside_->project, recap->slug);
    if (old) {
      if (old->forgotten || old->trusted || old->kind != "session" ||
          old->progress > recap->progress) {
        return {};
      }
      recap->id = old->id;
      recap->created = old->created;
      recap->pinned = old->pinned;
    }
    is_published = true;
    if (old && has_same_text(*old, *recap)) {
      inside_->save(*recap);
    } else {
      inside_->save_and_index(*recap);
      inside_->note_change(*recap, old ? "updated" : "added", recap->author);
      // A long session rewrites its recap many times, and each history row holds the whole text.
      constexpr std::int64_t k_max_recap_history_rows = 3;
      inside_->sql.run(
          "DELETE FROM history WHERE rowid IN (SELECT rowid FROM history WHERE record = ? ORDER BY "
          "rowid DESC LIMIT -1 OFFSET ?)",
          recap->id, k_max_recap_history_rows);
    }
    return {};
  });
  return done.map([&] { return is_published; });
}

Result<> Store::forget(std::string_view slug, const Actor& actor) {
  return inside_->write([&]() -> Result<> {
    auto record = inside_->require(slug);
    if (!record) return pass_on(record);
    if (record->trusted && !actor.is_owner) {
      return fail("\"{0}\" is approved, so only its owner can run `belay memory forget {0}`", slug);
    }
    record->forgotten = true;
    record->trusted = record->has_proposal = false;
    inside_->save_and_index(*record);
    inside_->note_change(*record, "forgotten", actor.name);
    return {};
  });
}

Result<> Store::pin(std::string_view slug, bool pinned, const Actor& actor) {
  return inside_->write([&]() -> Result<> {
    auto record = inside_->require(slug);
    if (!record) return pass_on(record);
    if (record->pinned == pinned) return {};
    if (record->trusted && !pinned && !actor.is_owner) {
      return fail("\"{}\" is approved, so only its owner can unpin it, with `belay memory pin`",
                  slug);
    }
    record->pinned = pinned;
    record->last_used = now();
    inside_->save(*record);
    inside_->note_change(*record, pinned ? "pinned" : "unpinned", actor.name);
    return {};
  });
}

Result<> Store::reinforce(const Strings& slugs, Evidence evidence) {
  if (slugs.empty() || !exists(database_file())) return {};
  return inside_->write([&]() -> Result<> {
    for (const std::string& slug : slugs) {
      // A record may have gone since it was shown.
      auto record = inside_->require(slug);
      if (!record) continue;
      if (evidence == Evidence::use) {
        inside_->sql.run("UPDATE records SET last_used = ? WHERE id = ?", now(), record->id);
        continue;
      }
      inside_->weigh(*record, evidence);
    }
    return {};
  });
}

}  // namespace belay::memory
