// The `memory` commands that move records in bulk.
#include "cli/memory.hpp"
#include "fixes/mining.hpp"
#include "memory/admission.hpp"
#include "memory/export.hpp"
#include "memory/import.hpp"
#include "memory/shared.hpp"
#include "state/owner.hpp"
#include "util/paths.hpp"
#include "util/terminal.hpp"

namespace belay {
namespace {

Result<> import_transcripts(const Arguments& arguments) {
  if (arguments.has("--global") || arguments.has("--kind"))
    return fail(
        "a fix is a procedure of the project that it was made in. Leave out --global and --kind");
  const auto files = find_transcripts(arguments.words);
  if (!files) return pass_on(files);
  if (files->empty() && !arguments.words.empty())
    return fail(
        "found no transcripts there. Name .jsonl files or their folders, or no path at all");
  const auto mined = fixes::mine_transcripts(*files);
  if (!mined) return pass_on(mined);
  std::vector<JsonWriter> drafts;
  for (const auto& [project, slug] : mined->drafts) {
    drafts.push_back(JsonWriter().add("project", project).add("slug", slug));
    if (!arguments.json()) print_line("{}: {}", project, slug);
  }
  if (arguments.json()) {
    print_json(JsonWriter()
                   .add("transcripts", files->size())
                   .add("failed_commands", mined->failed_commands)
                   .add("added", drafts.size())
                   .add("counted", mined->counted)
                   .add("drafts", drafts)
                   .add("broken_lines", mined->broken_lines)
                   .add("skipped", mined->skipped));
    return {};
  }
  for (const std::string& why : mined->skipped) warn("skipped: " + why);
  if (mined->broken_lines > 0)
    warn(fmt::format("lines that could not be read: {}", mined->broken_lines));
  print_line(
      "Transcripts: {}. Failed commands: {}. Fixes drafted: {}. Further attempts counted: {}.",
      files->size(), mined->failed_commands, drafts.size(), mined->counted);
  if (!drafts.empty())
    print_line("They are unapproved until `belay memory review` in their project.");
  return {};
}

Result<> import_path(const Arguments& arguments) {
  if (arguments.has("--transcripts")) return import_transcripts(arguments);
  if (arguments.words.size() != 1) return fail("name one PATH to import, or --transcripts");
  const std::string& path = arguments.words.front();
  auto source = memory::read_source(path);
  if (!source) return pass_on(source);
  for (memory::Incoming& incoming : source->records) {
    incoming.record.global |= arguments.has("--global");
    if (arguments.has("--kind")) incoming.record.kind = arguments.value("--kind");
  }
  auto store = memory_here();
  if (!store) return pass_on(store);
  const auto report = memory::import_records(*store, std::move(*source));
  if (!report) return pass_on(report);
  if (arguments.json()) {
    print_json(JsonWriter()
                   .add("added", report->added)
                   .add("updated", report->updated)
                   .add("proposed", report->proposed)
                   .add("unchanged", report->unchanged)
                   .add("skipped", report->skipped)
                   .add("redacted", report->redacted));
  } else {
    for (const std::string& why : report->skipped) warn("skipped " + why);
    for (const std::string& notice : report->redacted) warn(notice);
    print_line("{} added, {} updated, {} proposed as edits, {} unchanged, {} skipped.",
               report->added, report->updated, report->proposed, report->unchanged,
               report->skipped.size());
  }
  const std::size_t arrived = report->added + report->updated + report->proposed;
  if (arrived + report->unchanged == 0) {
    return fail("nothing in {} could be imported. `belay memory import --help` lists the formats",
                path);
  }
  if (arrived > 0 && !arguments.json())
    print_line("They are unapproved until `belay memory review`.");
  return {};
}

Result<> export_skill(const std::string& slug, const std::string& folder) {
  const auto opened = open_record(slug);
  if (!opened) return pass_on(opened);
  if (!opened->record.trusted) {
    if (is_agent_shell()) {
      return fail(
          "a skill is read as instructions, so the user must first run `belay memory trust {}`",
          slug);
    }
    warn(slug + " is unapproved, and a skill is read as instructions. Read it before you use it");
  }
  const auto redacted = memory::admitted(opened->record);
  if (!redacted) return pass_on(redacted);
  warn_of_redaction(memory::count_record_secrets(opened->record));
  return memory::export_skill(*redacted, folder).map([](const std::string& path) {
    print_line("Wrote {}.", relative_to(path, current_folder()));
  });
}

Result<std::vector<memory::Record>> chosen_records(memory::Store& store,
                                                   const Arguments& arguments) {
  if (!arguments.has("--slug")) {
    return store.list(
        {.kinds = arguments.value("--kind"), .limit = std::string::npos, .with_archived = true});
  }
  return find_record(store, arguments.value("--slug")).map([](const memory::Record& record) {
    return std::vector{record};
  });
}

Result<> export_shared(memory::Store& store, std::vector<memory::Record> records,
                       const Arguments& arguments) {
  if (!arguments.has("--slug")) {
    std::erase_if(records, [](const memory::Record& record) {
      return record.global || is_listed(record.kind, "session user");
    });
  } else if (!records.front().trusted) {
    return fail("only approved records are shared. Run `belay memory trust {}` first",
                records.front().slug);
  }
  const Project project = project_here();
  const auto report = memory::export_shared(store, project, records);
  if (!report) return pass_on(report);
  print_line("Exported {} to {}.", report->exported_count,
             relative_to(memory::shared_folder(project), current_folder()));
  warn_of_redaction(report->secret_count);
  if (report->unapproved_count > 0)
    print_line("Left out {} unapproved. `belay memory review` approves records.",
               report->unapproved_count);
  if (report->conflicts.empty()) return {};
  for (const std::string& path : report->conflicts)
    warn(fmt::format("conflict: {} has changes that your record lacks, so it was not overwritten",
                     relative_to(path, current_folder())));
  return fail(
      "to resolve a conflict, run `belay memory import FILE`, approve or reject the edit in `belay "
      "memory review`, and export again");
}

Result<> export_to_folder(const Arguments& arguments) {
  if (arguments.words.empty() != arguments.has("--shared")) {
    return fail("name either a folder, or --shared for this repository's .belay/memory");
  }
  const std::string shared = memory::shared_folder(project_here());
  const std::string named =
      arguments.words.empty() ? shared : path_from(current_folder(), arguments.words.front());
  // A clone decides where a link in its tree leads.
  const std::string folder = named == shared ? shared : resolve_links(named);
  if (is_within(folder, shared) && (folder != shared || arguments.has("--skill")))
    return fail("only --shared writes to {}, and it takes no --skill. Name another folder", shared);
  if (arguments.has("--skill")) return export_skill(arguments.value("--skill"), folder);
  auto store = memory_here();
  if (!store) return pass_on(store);
  auto records = chosen_records(*store, arguments);
  if (!records) return pass_on(records);
  if (folder == shared) return export_shared(*store, std::move(*records), arguments);
  return memory::export_records(*records, folder).map([&] {
    print_line("Exported {} to {}.", records->size(), relative_to(folder, current_folder()));
  });
}

Result<> reindex(const Arguments& /*arguments*/) {
  auto store = memory::Store::open(project_here(), memory::Store::Caller::command);
  if (!store) return pass_on(store);
  return store->reindex().map([](std::int64_t count) { print_line("Indexed {}.", count); });
}

}  // namespace

std::vector<Command> memory_transfer_commands() {
  return {
      {.name = "import",
       .summary = "Read records from elsewhere, unapproved",
       .example =
           "belay memory import notes.jsonl\nbelay memory import ~/.local/share/skillmem --global\n"
           "belay memory import --transcripts",
       .options = {{"--global", "", "For all projects"},
                   {"--kind", "KIND", "Give all this kind"},
                   {"--transcripts", "",
                    "Draft fixes from past sessions: those in each PATH, or all of yours"},
                   k_json_option},
       .operand = {"PATH",
                   "JSON Lines, Markdown, SKILL.md packs, Claude Code's memory folder, or "
                   "skillmem's database or export",
                   false, true},
       .run = import_path},
      {.name = "export",
       .summary = "Write records as Markdown, or a procedure as a skill",
       .example = "belay memory export ~/memory-backup\nbelay memory export --shared\n"
                  "belay memory export --skill reset-the-test-database .claude/skills",
       .options = {{"--shared", "", "Approved records to .belay/memory, for the team"},
                   {"--kind", "KIND", "Only this kind"},
                   {"--slug", "SLUG", "Only this record"},
                   {"--skill", "SLUG", "This record, as FOLDER/SLUG/SKILL.md"}},
       .operand = {"FOLDER", "Where the files go"},
       .run = export_to_folder},
      {.name = "reindex",
       .summary = "Build the search index again",
       .example = "belay memory reindex",
       .run = reindex}};
}

}  // namespace belay
