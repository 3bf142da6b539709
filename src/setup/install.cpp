#include "setup/install.hpp"

#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

tl::unexpected<Error> refuse(const std::string& path, const Error& error) {
  return fail("{}, {}. Nothing was changed. Fix the file and run the command again", path,
              error.message);
}

/// Adds an entry for a file that has none. Such a file is never ours to delete as a whole.
WrittenFile& entry_for(Receipt& receipt, const Host& host, const WiredFile& file) {
  const std::string path = path_from(current_folder(), file.path);
  for (WrittenFile& entry : receipt.files) {
    if (entry.role == file.role && resolve_links(entry.path) == resolve_links(path)) return entry;
  }
  return receipt.files.emplace_back(WrittenFile{.host = std::string(host.name),
                                                .role = std::string(file.role),
                                                .path = path,
                                                .existed = true});
}

Result<Edited> without_belay(const WiredFile& file, const WrittenFile& entry,
                             const Content& current) {
  if (!current) return Edited{};
  const Installation installed{stable_program(), entry.program, entry.compaction_window};
  auto edited = file.remove(*current, installed, entry.original_content());
  if (edited && fingerprint(*current) == entry.written) edited->content = entry.original_content();
  return edited;
}

void add_to_plan(SetupPlan& plan, const std::string& path, const Content& current,
                 const Edited& edited) {
  if (edited.content != current) plan.changes.push_back({path, current, edited.content});
  for (const std::string& note : edited.notes) {
    if (!is_in(note, plan.notes)) plan.notes.push_back(note);
  }
}

Result<> plan_addition(SetupPlan& plan, const Target& target, const WiredFile& file) {
  WrittenFile& entry = entry_for(plan.receipt, *target.host, file);
  const auto current = read_file(entry.path, k_max_host_file_bytes);
  if (!current) return pass_on(current);
  const Installation wanted{stable_program(), entry.program, target.compaction_window};
  const auto edited = file.add(*current, wanted);
  if (!edited) return refuse(entry.path, edited.error());
  add_to_plan(plan, entry.path, *current, *edited);
  if (edited->content == *current) return {};

  const auto original = without_belay(file, entry, *current);
  if (!original) return refuse(entry.path, original.error());
  entry.existed = original->content.has_value();
  // A copy of a large file would burst the receipt. Its entries are removed one by one instead.
  const bool is_copied = !*current || (*current)->size() <= k_mebibyte;
  entry.original = is_copied ? original->content.value_or("") : "";
  entry.written = is_copied ? fingerprint(edited->content.value_or("")) : "";
  entry.program = wanted.program;
  if (wanted.compaction_window > 0) entry.compaction_window = wanted.compaction_window;
  for (const std::string& folder : missing_folders(entry.path)) {
    if (!is_in(folder, entry.folders_made)) entry.folders_made.push_back(folder);
  }
  return {};
}

Result<> plan_removal(SetupPlan& plan, const WrittenFile& entry, const WiredFile& file) {
  const bool was_written = !entry.written.empty();
  // A broken file that belay has nothing to do with must not hold up the rest.
  if (!was_written && !contains(read_or_empty(entry.path, k_max_host_file_bytes), "belay"))
    return {};
  const auto current = read_file(entry.path, k_max_host_file_bytes);
  if (!current) return pass_on(current);
  const auto edited = without_belay(file, entry, *current);
  if (!edited) return refuse(entry.path, edited.error());
  add_to_plan(plan, entry.path, *current, *edited);
  for (const std::string& folder : entry.folders_made) plan.spare_folders.push_back(folder);
  return {};
}

}  // namespace

std::vector<const Host*> found_hosts() {
  std::vector<const Host*> hosts;
  for (const Host& host : all_hosts()) {
    if (host.is_installed() || is_folder(host.wiring().folder())) hosts.push_back(&host);
  }
  return hosts;
}

Result<SetupPlan> plan_install(const std::vector<Target>& targets) {
  SetupPlan plan{.receipt = load_receipt()};
  for (const Target& target : targets) {
    for (const WiredFile& file : target.host->wiring().files()) {
      if (auto planned = plan_addition(plan, target, file); !planned) return pass_on(planned);
    }
  }
  return plan;
}

Result<SetupPlan> plan_uninstall() {
  SetupPlan plan;
  Receipt receipt = load_receipt();
  for (const Host& host : all_hosts()) {
    for (const WiredFile& file : host.wiring().files()) {
      entry_for(receipt, host, file);
      for (const WrittenFile& entry : receipt.files) {
        if (entry.host != host.name || entry.role != file.role) continue;
        if (auto planned = plan_removal(plan, entry, file); !planned) return pass_on(planned);
      }
    }
  }
  // Children before their parents.
  std::sort(plan.spare_folders.rbegin(), plan.spare_folders.rend());
  return plan;
}

Result<std::string> carry_out(const SetupPlan& plan) {
  if (auto writable = check_writable(plan.changes); !writable) return pass_on(writable);
  auto backups = back_up(plan.changes);
  if (!backups) return backups;
  // The receipt is written first and removed last, so that it covers a run that is cut short.
  const bool installs = !plan.receipt.files.empty();
  if (installs && !plan.changes.empty()) {
    if (auto saved = save_receipt(plan.receipt); !saved) return pass_on(saved);
  }
  for (const FileChange& change : plan.changes) {
    if (auto made = make_change(change); !made) return pass_on(made);
  }
  for (const std::string& folder : plan.spare_folders) {
    if (is_folder(folder) && resolve_links(folder) == folder) std::ignore = remove_path(folder);
  }
  if (!installs) {
    if (auto removed = save_receipt({}); !removed) return pass_on(removed);
  }
  return backups;
}

}  // namespace belay
