#include "memory/shared.hpp"

#include "memory/admission.hpp"
#include "memory/description.hpp"
#include "memory/export.hpp"
#include "memory/import.hpp"
#include "memory/import_formats.hpp"
#include "memory/rows.hpp"
#include "state/locations.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::memory {
namespace {

/// One for each worktree, since their files differ.
std::string stamp_file(const Project& project) {
  return project_folder(project) + "/shared-" + fingerprint(project.root);
}

/// Holds the fingerprint of the text that the last export of `record` left in this worktree.
std::string get_export_base_path(const Project& project, const Record& record) {
  // The worktree's name in git, unlike its path, survives a move.
  const std::string worktree =
      project.git_dir == project.common_dir ? "" : std::string(name_of(project.git_dir));
  return fmt::format("{}/exported/{}", project_folder(project),
                     fingerprint(worktree + "/" + record.slug));
}

std::string fingerprint_text(const Record& record) {
  return fingerprint(describe_text(record));
}

/// Returns the record in a shared file, unless `text` is not one with the slug `slug`.
std::optional<Record> parse_shared_file(const std::string& path, std::string_view text,
                                        std::string_view slug) {
  Source source;
  read_markdown(without_bom(text), path, name_of(path), source);
  if (source.records.empty() || source.records.front().record.slug != slug) return std::nullopt;
  return as_shared(source.records.front().record);
}

/// Whether the owner has seen the text `in_file`, and `stored` is what they approved after it.
Result<bool> is_superseded(Store& store, const Project& project, const Record& stored,
                           const Record& in_file) {
  const std::string base = read_or_empty(get_export_base_path(project, stored));
  if (base == fingerprint_text(in_file)) return true;
  const auto history = store.history(stored.slug);
  if (!history) return pass_on(history);
  if (!stored.has_proposal && was_offered(*history, stored, admitted(in_file).value_or(in_file)))
    return true;
  if (!base.empty()) return false;
  // Another worktree or an earlier version made the export. The history has only titles and bodies.
  return std::ranges::any_of(*history, [&](const Change& change) {
    Record earlier = as_shared(stored);
    earlier.title = change.title;
    earlier.body = change.body;
    return is_listed(change.what, "added updated approved") && has_same_text(earlier, in_file);
  });
}

/// Returns false, and writes nothing, if the file has a change that `stored` does not include.
Result<bool> export_shared_record(Store& store, const Project& project, const Record& stored) {
  const auto shared = admitted(as_shared(stored));
  if (!shared) return pass_on(shared);
  const std::string path = get_export_path(stored, shared_folder(project));
  const auto old_text = read_export(path);
  if (!old_text) return pass_on(old_text);
  const auto in_file = *old_text ? parse_shared_file(path, **old_text, stored.slug) : std::nullopt;
  if (*old_text && !in_file) return false;
  if (!in_file || !has_same_text(*in_file, *shared)) {
    auto may_write = in_file ? is_superseded(store, project, stored, *in_file) : Result<bool>(true);
    if (!may_write || !*may_write) return may_write;
    if (auto written = write_atomically(path, markdown_of(*shared)); !written)
      return pass_on(written);
  }
  return write_atomically(get_export_base_path(project, stored), fingerprint_text(*shared)).map([] {
    return true;
  });
}

/// Empty if nothing is shared.
std::string stamp_of_files(const Project& project) {
  if (!is_folder(project.root + "/.belay/memory")) return "";
  std::string listing;
  Strings skipped;
  for (const std::string& file : files_to_import(shared_folder(project), skipped)) {
    const FileInfo info = file_info(file).value_or(FileInfo());
    listing += fmt::format("{} {} {}\n", file, info.size, info.modified_ns);
  }
  return listing.empty() ? "" : fingerprint(listing);
}

}  // namespace

std::string shared_folder(const Project& project) {
  return resolve_links(project.root) + "/.belay/memory";
}

Record as_shared(const Record& record) {
  return {.slug = record.slug,
          // A recap would be shown at session start, unasked.
          .kind = record.kind == "session" ? "note" : record.kind,
          .title = record.title,
          .body = record.body,
          .tags = record.tags,
          .match = record.match,
          .action = record.action,
          .expires = record.expires};
}

bool shared_records_changed(const Project& project) {
  const std::string stamp = stamp_of_files(project);
  return !stamp.empty() &&
         (stamp != read_or_empty(stamp_file(project)) || !exists(database_file()));
}

Result<std::size_t> pick_up_shared(Store& store, const Project& project) {
  // Taken first, so that a file that changes meanwhile is read again.
  const std::string stamp = stamp_of_files(project);
  Source source = read_folder(shared_folder(project));
  for (Incoming& incoming : source.records) incoming.record = as_shared(incoming.record);
  // The owner's own export is not a teammate's edit, even if the record has changed since.
  std::erase_if(source.records, [&](const Incoming& incoming) {
    const Record& record = incoming.record;
    return read_or_empty(get_export_base_path(project, record)) == fingerprint_text(record) &&
           store.get(record.slug).value_or(std::nullopt);
  });
  const auto report = import_records(store, std::move(source));
  if (!report) return pass_on(report);
  return write_atomically(stamp_file(project), stamp).map([&] {
    return report->added + report->updated + report->proposed;
  });
}

Result<SharedExportReport> export_shared(Store& store, const Project& project,
                                         const std::vector<Record>& records) {
  SharedExportReport report;
  for (const Record& record : records) {
    if (!record.trusted) {
      ++report.unapproved_count;
      continue;
    }
    const auto is_exported = export_shared_record(store, project, record);
    if (!is_exported) return pass_on(is_exported);
    if (*is_exported) {
      ++report.exported_count;
      report.secret_count += count_record_secrets(record);
    } else {
      report.conflicts.push_back(get_export_path(record, shared_folder(project)));
    }
  }
  return report;
}

Result<Store> open_with_shared(const Project& project, const Config& config) {
  auto store = Store::open(project, Store::Caller::command);
  if (store && config.repository_allowed && shared_records_changed(project)) {
    if (const auto picked = pick_up_shared(*store, project); !picked) return pass_on(picked);
  }
  return store;
}

}  // namespace belay::memory
