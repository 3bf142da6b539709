// `belay memory`, and its commands that only read.
#include "cli/memory.hpp"

#include "memory/description.hpp"
#include "memory/frame.hpp"
#include "memory/shared.hpp"
#include "state/config_loader.hpp"
#include "state/owner.hpp"
#include "util/environment.hpp"

namespace belay {
namespace {

constexpr Option k_kind_option{"--kind", "KIND", "Only this kind"};
constexpr Option k_limit_option{"--limit", "N", "At most this many"};
constexpr Option k_all_option{"--all", "", "Archived records too"};

/// An agent's shell leads to a model, where unapproved text belongs in a frame.
std::string for_reader(const std::string& text, bool trusted) {
  return trusted || text.empty() || !is_agent_shell() ? text : memory::framed(text);
}

JsonWriter summary_json(const memory::Record& record) {
  return JsonWriter()
      .add("slug", for_reader(record.slug, record.trusted || !contains(record.slug, " ")))
      .add("title", for_reader(record.title, record.trusted))
      .add("trusted", record.trusted)
      .add("kind", record.kind)
      .add("scope", record.global ? "global" : "project")
      .add("origin", memory::origin_name(record.origin))
      .add_json("strength", fmt::format("{:.3f}", memory::strength_now(record)))
      .add("pinned", record.pinned)
      .add("archived", memory::is_archived(record))
      .add("edit_waits", record.has_proposal)
      .add("updated", record.updated);
}

JsonWriter whole_json(const memory::Record& record) {
  const auto each_for_reader = [&](Strings texts) {
    for (std::string& text : texts) text = for_reader(text, record.trusted);
    return texts;
  };
  return summary_json(record)
      .add("body", for_reader(record.body, record.trusted))
      .add("tags", each_for_reader(record.tags))
      .add("links", each_for_reader(memory::links_of(record)))
      .add("match", for_reader(record.match, record.trusted))
      .add("action", record.action)
      .add("author", for_reader(record.author, false))
      .add("session", for_reader(record.session, false))
      .add("outdated", for_reader(record.outdated, record.trusted))
      .add("created", record.created)
      .add("expires", record.expires)
      .add("last_used", record.last_used)
      .add("successes", record.successes)
      .add("failures", record.failures);
}

JsonWriter change_json(const memory::Change& change) {
  return JsonWriter()
      .add("time", change.time)
      .add("what", change.what)
      .add("actor", for_reader(change.actor, false))
      .add("reason", for_reader(change.reason, false))
      .add("title", for_reader(change.title, false))
      .add("body", for_reader(change.body, false));
}

void print_records(const std::vector<memory::Record>& records, const Arguments& arguments,
                   std::string_view if_none) {
  Listing listing({"SLUG", "KIND", "SCOPE", "APPROVED", "TITLE"});
  for (const memory::Record& record : records) {
    listing.add({record.slug, record.kind, record.global ? "global" : "project",
                 record.trusted ? "yes" : "no", shorten(one_line(record.title), 100)}) =
        summary_json(record);
  }
  if (!arguments.json() && (records.empty() || is_agent_shell())) {
    print_line("{}", records.empty() ? std::string(if_none) : memory::present_titles(records));
  } else {
    listing.print(arguments.json());
  }
}

Result<memory::Filter> filter_of(const Arguments& arguments, std::int64_t usual_limit) {
  const auto limit = arguments.count("--limit", usual_limit);
  if (!limit) return pass_on(limit);
  const std::string kind = arguments.value("--kind");
  if (!kind.empty() && !is_listed(kind, memory::k_kinds)) {
    return fail("--kind is one of {}", join(split(memory::k_kinds), ", "));
  }
  return memory::Filter{.kinds = kind,
                        .limit = static_cast<std::size_t>(*limit),
                        .with_archived = arguments.has("--all")};
}

Result<> list(const Arguments& arguments) {
  const auto filter = filter_of(arguments, 50);
  if (!filter) return pass_on(filter);
  auto store = memory_here();
  if (!store) return pass_on(store);
  const auto records = store->list(*filter);
  if (!records) return pass_on(records);
  print_records(*records, arguments, "No records. `belay memory add` makes one.");
  if (!arguments.has("--limit") && records->size() == filter->limit)
    warn("these are the newest. --limit N shows more");
  return {};
}

Result<> search(const Arguments& arguments) {
  const auto filter = filter_of(arguments, 10);
  if (!filter) return pass_on(filter);
  auto store = memory_here();
  if (!store) return pass_on(store);
  auto hits = store->search(join(arguments.words, " "), *filter);
  if (!hits) return pass_on(hits);
  print_records(memory::records_of(std::move(*hits)), arguments, "Nothing matches.");
  return {};
}

Result<> show(const Arguments& arguments) {
  auto opened = open_record(arguments.words.front());
  if (!opened) return pass_on(opened);
  const memory::Record& record = opened->record;
  const bool with_history = arguments.has("--history");
  const auto history =
      with_history ? opened->store.history(record.slug) : std::vector<memory::Change>();
  if (!history) return pass_on(history);
  if (arguments.json()) {
    std::vector<JsonWriter> changes;
    std::transform(history->begin(), history->end(), std::back_inserter(changes), change_json);
    print_json(with_history ? whole_json(record).add("history", changes) : whole_json(record));
    return {};
  }
  std::string text =
      is_agent_shell() ? memory::present_in_full(record, std::string::npos)
                       : fmt::format("{} ({})\n{}", record.slug, memory::describe_standing(record),
                                     trim(memory::describe_text(record)));
  if (!is_agent_shell()) append_part(text, record.outdated, "\n\n");
  append_part(text, for_reader(memory::describe_history(*history), false), "\n\n");
  print_line("{}", text);
  return {};
}

}  // namespace

Result<memory::Store> memory_here() {
  const Project project = project_here();
  return memory::open_with_shared(project, load_config(project).config);
}

Result<memory::Record> find_record(memory::Store& store, std::string_view slug) {
  auto found = store.get(slug);
  if (!found) return pass_on(found);
  if (!*found)
    return fail("no record here is called \"{}\". `belay memory search WORDS` finds one", slug);
  return std::move(**found);
}

Result<OpenRecord> open_record(std::string_view slug) {
  auto store = memory_here();
  if (!store) return pass_on(store);
  auto record = find_record(*store, slug);
  if (!record) return pass_on(record);
  return OpenRecord{std::move(*store), std::move(*record)};
}

memory::Actor actor_here() {
  if (is_agent_shell()) return {.name = "agent"};
  return {.is_owner = can_ask(), .name = env("USER").empty() ? "owner" : std::string(env("USER"))};
}

Command memory_command() {
  std::vector<Command> subcommands{
      {.name = "list",
       .summary = "Show the newest records",
       .example = "belay memory list --kind skill",
       .options = {k_kind_option, k_limit_option, k_all_option, k_json_option},
       .run = list},
      {.name = "search",
       .summary = "Find records by their words, best first",
       .example = "belay memory search flaky db migration",
       .options = {k_kind_option, k_limit_option, k_all_option, k_json_option},
       .operand = {"QUERY", "Any words; none is syntax", true, true},
       .run = search},
      {.name = "show",
       .summary = "Print a record",
       .example = "belay memory show use-pnpm --history",
       .options = {{"--history", "", "Every change too"}, k_json_option},
       .operand = k_slug_operand,
       .run = show}};
  for (const auto& group :
       {memory_writing_commands(), memory_owner_commands(), memory_transfer_commands()}) {
    subcommands.insert(subcommands.end(), group.begin(), group.end());
  }
  return {.name = "memory",
          .summary = "Keep procedures, rules and facts across sessions",
          .example = "belay memory add Use pnpm, never npm --kind feedback\nbelay memory review",
          .run = list,
          .subcommands = std::move(subcommands)};
}

}  // namespace belay
