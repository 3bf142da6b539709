#include "memory/vector_upkeep.hpp"

#include "memory/rows.hpp"
#include "memory/vectors.hpp"
#include "state/installed_model.hpp"
#include "text/word_embedder.hpp"
#include "util/files.hpp"

namespace belay::memory {
namespace {

constexpr std::size_t k_largest_sample = 4000;

std::string mark_of(std::string_view scope) {
  return vectors_file(scope) + ".stale";
}

/// Stands in for the mark while the work goes on, in case the worker dies.
std::string taken_mark_of(std::string_view scope) {
  return vectors_file(scope) + ".unfinished";
}

std::string lock_of(std::string_view scope) {
  return vectors_file(scope) + ".lock";
}

/// Ids, in order, with the time of the last edit. Recaps change too often to be worth embedding.
std::map<std::int64_t, Time> versions_in(Sqlite& sql, std::string_view scope) {
  std::map<std::int64_t, Time> versions;
  for (Rows rows = sql.query("SELECT id, updated FROM records INDEXED BY by_kind "
                             "WHERE scope = ? AND forgotten = 0 AND kind != 'session'",
                             scope);
       rows.next();) {
    versions[rows.integer(0)] = rows.integer(1);
  }
  return versions;
}

Record load(Sqlite& sql, std::int64_t id) {
  Rows row = sql.query(select_records("id = ?"), id);
  return row.next() ? record_from(row) : Record();
}

std::string current_vectors(Sqlite& sql, std::string_view scope, const EmbeddingModel& model) {
  const auto versions = versions_in(sql, scope);
  // A hook then has no matrix to apply for a scope that is not in use.
  if (versions.empty()) return VectorsWriter().bytes(model, 0, "");
  WordEmbedder embedder(model);
  auto old = Vectors::open(scope, model);
  // The whitening is learnt again once the scope has grown by a quarter.
  if (old && 4 * versions.size() > 5 * old->learnt_from()) old.reset();
  std::vector<Embedding> sample;
  std::size_t seen = 0;
  for (const auto& [id, updated] : versions) {
    if (old || sample.size() * versions.size() > seen++ * k_largest_sample) continue;
    sample.push_back(embedder.embed(text_to_embed(load(sql, id))));
  }
  const std::string whitening =
      old ? std::string(old->whitening()) : learn_whitening(model, sample);

  VectorsWriter writer;
  for (const auto& [id, updated] : versions) {
    const auto place = old ? old->place_of(id) : std::nullopt;
    if (place && old->at(*place).updated == updated) {
      writer.add(old->at(*place));
    } else {
      const Record record = load(sql, id);
      writer.add(record, Whitening(whitening).of_member(embedder.embed(text_to_embed(record))));
    }
  }
  return writer.bytes(model, old ? old->learnt_from() : versions.size(), whitening);
}

bool is_stale(std::string_view scope, const EmbeddingModel& model) {
  return exists(mark_of(scope)) || exists(taken_mark_of(scope)) || !Vectors::open(scope, model);
}

Result<> refresh_scope(Database& database, std::string_view scope, const EmbeddingModel& model,
                       Time patience) {
  if (!is_stale(scope, model)) return {};
  const auto slot = File::lock(lock_of(scope), 0600, patience);
  if (!slot) return pass_on(slot);
  if (!is_stale(scope, model)) return {};
  std::string bytes;
  return create_marker(taken_mark_of(scope))
      .and_then([&](bool) { return remove_path(mark_of(scope)); })
      .and_then([&] {
        return database.read([&] { bytes = current_vectors(database.sql, scope, model); });
      })
      .and_then([&] { return write_atomically(vectors_file(scope), bytes); })
      .and_then([&] { return remove_path(taken_mark_of(scope)); });
}

}  // namespace

void mark_vectors_stale(std::string_view scope) {
  if (exists(vectors_folder())) std::ignore = create_marker(mark_of(scope));
}

bool has_stale_vectors(std::string_view project) {
  const auto model = installed_model();
  return model && (is_stale(project, *model) || is_stale("", *model));
}

Result<> refresh_vectors(Database& database, Time patience) {
  const auto model = installed_model();
  if (!model || !exists(database_file())) return {};
  return refresh_scope(database, database.project, *model, patience).and_then([&] {
    return refresh_scope(database, "", *model, patience);
  });
}

Result<> remove_vectors(std::string_view scope) {
  if (!exists(vectors_folder())) return {};
  const auto slot = File::lock(lock_of(scope), 0600, k_minute);
  return slot ? remove_path(vectors_file(scope)) : pass_on(slot);
}

}  // namespace belay::memory
