#include "mcp/tools.hpp"

#include <array>

#include "memory/admission.hpp"
#include "memory/description.hpp"
#include "memory/frame.hpp"
#include "state/redact.hpp"

namespace belay::mcp {
namespace {

using memory::Evidence;
using memory::Record;
using Text = Result<std::string>;

constexpr std::size_t k_max_result_bytes = 40'000;
constexpr std::size_t k_max_hit_bytes = 1'000;
constexpr std::size_t k_max_recalled_bytes = 6'000;
constexpr std::size_t k_max_query_bytes = 4'000;
/// The store cannot filter by scope, so the global records are picked from this many.
constexpr std::size_t k_global_candidates = 2'000;

std::string text_of(const Call& call, std::string_view name) {
  return std::string(trim(call.arguments[name].text()));
}

bool flag(const Call& call, std::string_view name, bool fallback) {
  return call.arguments[name].exists() ? call.arguments[name].is_true() : fallback;
}

std::size_t limit_of(const Call& call, std::int64_t fallback) {
  return std::clamp<std::int64_t>(call.arguments["limit"].integer().value_or(fallback), 1, 100);
}

/// Any other name means the project at hand: no other is within reach.
bool asks_for_global(const Call& call) {
  return lower_ascii(text_of(call, "project")) == "global";
}

Result<Record> record_of(const Call& call) {
  auto found = call.store.get(text_of(call, "slug"));
  if (!found) return pass_on(found);
  if (!*found) return fail("no record has that slug. mem_search finds one by its words");
  return std::move(**found);
}

/// The store's refusals may quote an unapproved record.
tl::unexpected<Error> refusal(const Error& error) {
  return fail("Nothing was saved:\n{}", memory::framed(shorten(error.message, 1000)));
}

memory::Filter filter_of(const Call& call, std::size_t limit) {
  return {.kinds = text_of(call, "kind"),
          .limit = asks_for_global(call) ? k_global_candidates : limit};
}

void narrow(std::vector<Record>& records, const Call& call, std::size_t limit) {
  if (asks_for_global(call))
    std::erase_if(records, [](const Record& record) { return !record.global; });
  if (records.size() > limit) records.resize(limit);
}

Result<std::vector<Record>> matches(const Call& call, const memory::Filter& filter) {
  return call.store.search(head_of(text_of(call, "query"), k_max_query_bytes), filter)
      .map(memory::records_of);
}

/// Drops from `records` what did not fit.
std::string presented(std::vector<Record>& records, std::size_t max_each) {
  std::string text;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const std::string next = memory::present(records[i], max_each);
    if (text.size() + next.size() > k_max_result_bytes) {
      append_part(text, fmt::format("{} more did not fit.", records.size() - i));
      records.resize(i);
      break;
    }
    append_part(text, next);
  }
  return text.empty() ? "Nothing matches." : text;
}

Text search(const Call& call) {
  const std::size_t limit = limit_of(call, 10);
  auto records = matches(call, filter_of(call, limit));
  if (!records) return pass_on(records);
  narrow(*records, call, limit);
  return presented(*records, k_max_hit_bytes);
}

Text recall(const Call& call) {
  auto records = matches(call, {.kinds = "skill", .limit = limit_of(call, 5)});
  if (!records) return pass_on(records);
  std::string text = presented(*records, k_max_recalled_bytes);
  Strings slugs;
  for (const Record& record : *records) slugs.push_back(record.slug);
  // The answer is worth more than its mark of recency.
  if (!slugs.empty() && flag(call, "auto_reinforce", true))
    std::ignore = call.store.reinforce(slugs, Evidence::use);
  return text;
}

Text list(const Call& call) {
  const std::size_t limit = limit_of(call, 50);
  auto records = call.store.list(filter_of(call, limit));
  if (!records) return pass_on(records);
  narrow(*records, call, limit);
  return records->empty() ? "No records." : memory::present_titles(*records);
}

Text get(const Call& call) {
  const auto record = record_of(call);
  if (!record) return pass_on(record);
  std::string text = memory::present_in_full(*record, k_max_result_bytes);
  if (!flag(call, "include_history", false)) return text;
  return call.store.history(record->slug).map([&](const std::vector<memory::Change>& changes) {
    return text + "\n" +
           memory::framed(tail_of(memory::describe_history(changes), k_max_recalled_bytes));
  });
}

Strings tags_of(const Call& call) {
  Strings tags;
  for (const std::string_view name : {"tags", "topics"}) {
    for (const JsonView tag : call.arguments[name].items()) tags.push_back(tag.text());
  }
  return tags;
}

std::string append_redaction_notice(std::string reply, const Record& submitted) {
  append_part(reply, format_redaction_notice(memory::count_record_secrets(submitted)), " ");
  return reply;
}

Text add(const Call& call, std::string kind, std::string body) {
  const auto days = call.arguments["ttl_days"].integer();
  if (days && (*days < 1 || *days > memory::k_max_ttl_days))
    return fail("ttl_days is from 1 to {}", memory::k_max_ttl_days);
  const Record record{.slug = text_of(call, "slug"),
                      .kind = std::move(kind),
                      .title = text_of(call, "title"),
                      .body = std::move(body),
                      .tags = tags_of(call),
                      .global = asks_for_global(call),
                      .author = call.actor.name,
                      .session = call.session,
                      .expires = days ? now() + (*days * k_day) : 0};
  const auto added = call.store.add(record, call.actor, flag(call, "check_conflicts", true));
  if (!added) return refusal(added.error());
  return append_redaction_notice(
      fmt::format("Saved for {}, unapproved until the user runs `belay memory review`.",
                  added->global ? "all projects" : "this project"),
      record);
}

Text write(const Call& call) {
  const std::string kind = text_of(call, "kind");
  return add(call, kind.empty() ? "note" : kind, text_of(call, "body"));
}

Text learn(const Call& call) {
  return add(call, "skill",
             memory::skill_body(text_of(call, "trigger"), text_of(call, "steps"),
                                text_of(call, "outcome"), text_of(call, "lessons")));
}

Text update(const Call& call) {
  auto record = record_of(call);
  if (!record) return pass_on(record);
  record->body = text_of(call, "body");
  if (std::string title = text_of(call, "title"); !title.empty()) record->title = std::move(title);
  if (std::string kind = text_of(call, "kind"); !kind.empty()) record->kind = std::move(kind);
  if (call.arguments["tags"].exists() || call.arguments["topics"].exists())
    record->tags = tags_of(call);
  const auto updated =
      call.store.update(*record, call.actor, shorten(text_of(call, "reason"), 500));
  if (!updated) return refusal(updated.error());
  if (*updated == memory::Updated::awaits_review)
    return append_redaction_notice(
        "The approved text stays until the user accepts this edit in `belay memory review`.",
        *record);
  return append_redaction_notice(*updated == memory::Updated::applied ? "Updated." : "Unchanged.",
                                 *record);
}

/// Whatever evidence the agent names, it is only the agent's word.
Text reinforce(const Call& call) {
  const auto record = record_of(call);
  if (!record) return pass_on(record);
  const bool lowers = call.arguments["evidence"].is("failure") && !record->trusted;
  const auto noted =
      call.store.reinforce({record->slug}, lowers ? Evidence::failure : Evidence::use);
  if (!noted) return refusal(noted.error());
  return lowers ? "Lowered. If you know the fix, mem_update it."
                : "Noted as used. Its strength follows what belay sees and what the user confirms.";
}

Text pin(const Call& call) {
  const bool pinned = flag(call, "pinned", true);
  const auto done = call.store.pin(text_of(call, "slug"), pinned, call.actor);
  if (!done) return refusal(done.error());
  return pinned ? "Pinned." : "Unpinned.";
}

constexpr std::array<Tool, 9> k_tools{{
    {"mem_search", "Search memory by words.", "query", "kind project limit", true, search},
    {"mem_get", "Read a record.", "slug", "include_history", true, get},
    {"mem_list", "List the newest titles.", "", "kind project limit", true, list},
    {"mem_write",
     "Save a lasting fact that the repository does not hold. kind: feedback, user, project, "
     "reference or note. project=global: for all projects.",
     "slug title body", "kind project tags topics ttl_days check_conflicts", false, write},
    {"mem_update", "Replace a record's text.", "slug body reason", "title kind project tags topics",
     false, update},
    {"mem_learn", "Save a procedure that took trial and error, with exact commands.",
     "slug title trigger steps outcome",
     "lessons project tags topics visibility ttl_days check_conflicts", false, learn},
    {"mem_recall", "Find procedures for a task.", "query", "limit auto_reinforce", false, recall},
    {"mem_reinforce", "Report using a record.", "slug", "evidence", false, reinforce},
    {"mem_pin", "Keep a record from fading.", "slug", "pinned", false, pin},
}};

}  // namespace

std::span<const Tool> all_tools() {
  return k_tools;
}

}  // namespace belay::mcp
