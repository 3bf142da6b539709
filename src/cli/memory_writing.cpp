// The `memory` commands that anyone may use to change a record.
#include "cli/memory.hpp"
#include "hosts/host.hpp"
#include "memory/admission.hpp"
#include "memory/description.hpp"
#include "memory/slug.hpp"
#include "state/owner.hpp"
#include "state/redact.hpp"
#include "util/saved_text.hpp"

namespace belay {
namespace {

constexpr std::string_view k_skill_options = "--trigger --steps --outcome --lessons";

Result<std::string> body_from_input() {
  const Input input = read_input(memory::k_max_record_bytes);
  if (input.too_long) return fail("a record holds at most 1 MiB. Split the text");
  return std::string(trim(with_line_feeds(input.text)));
}

bool has_skill_parts(const Arguments& arguments) {
  const Views options = split(k_skill_options);
  return std::any_of(options.begin(), options.end(),
                     [&](std::string_view option) { return arguments.has(option); });
}

Result<> take_skill_parts(memory::Record& record, const Arguments& arguments) {
  if (arguments.has("--body"))
    return fail("give either --body or the parts of a procedure, such as --steps");
  const auto part = [&](std::string_view option, const std::string& fallback) {
    const std::string text = arguments.has(option)
                                 ? arguments.value(option)
                                 : memory::skill_part(record.body, option.substr(2));
    return text.empty() ? fallback : text;
  };
  const std::string steps = part("--steps", record.body);
  if (steps.empty()) return fail("a procedure needs --steps");
  record.body = memory::skill_body(part("--trigger", record.title), steps,
                                   part("--outcome", "success"), part("--lessons", ""));
  record.kind = "skill";
  return {};
}

Result<Time> expiry_of(std::string_view ttl) {
  if (ttl == "never") return 0;
  const std::int64_t days =
      to_integer(ttl.substr(0, ttl.size() - (ttl.ends_with('d') ? 1 : 0))).value_or(0);
  if (days < 1 || days > memory::k_max_ttl_days)
    return fail("--ttl takes 1 to {} days, or `never`", memory::k_max_ttl_days);
  return now() + (days * k_day);
}

/// Lays the options that `add` and `edit` share over the record.
Result<> take_options(memory::Record& record, const Arguments& arguments) {
  for (const auto& [option, field] : {std::pair{"--title", &record.title},
                                      {"--body", &record.body},
                                      {"--match", &record.match},
                                      {"--action", &record.action}}) {
    if (arguments.has(option)) *field = arguments.value(option);
  }
  if (arguments.value("--body") == "-") {
    const auto body = body_from_input();
    if (!body) return pass_on(body);
    record.body = *body;
  }
  if (has_skill_parts(arguments)) {
    if (auto taken = take_skill_parts(record, arguments); !taken) return taken;
  }
  if (arguments.has("--kind")) record.kind = arguments.value("--kind");
  if (arguments.has("--tag")) record.tags = memory::split_tags(arguments.value("--tag"));
  if (record.match.empty() && !arguments.has("--action")) record.action.clear();
  if (!record.match.empty() && record.action.empty()) record.action = "remind";
  if (!arguments.has("--ttl")) return {};
  return expiry_of(arguments.value("--ttl")).map([&](Time expiry) { record.expires = expiry; });
}

Result<> add(const Arguments& arguments) {
  // Adding touches nothing approved, so it needs no terminal.
  const memory::Actor actor{.is_owner = !is_agent_shell(), .name = actor_here().name};
  memory::Record record{.kind = arguments.has("--match") ? "feedback" : "note",
                        .title = join(arguments.words, " "),
                        .global = arguments.has("--global"),
                        .origin = is_agent_shell() ? memory::Origin::agent : memory::Origin::owner,
                        .author = actor.name,
                        .session = std::string(session_of_this_shell())};
  if (!arguments.has("--body") && !arguments.has("--steps") && input_is_piped()) {
    const auto body = body_from_input();
    if (!body) return pass_on(body);
    record.body = *body;
  }
  if (auto taken = take_options(record, arguments); !taken) return taken;
  if (trim(record.title).empty())
    return fail("give it a title: belay memory add Use pnpm, never npm");
  record.slug =
      arguments.has("--slug") ? arguments.value("--slug") : memory::slug_of_title(record.title);
  auto store = memory_here();
  if (!store) return pass_on(store);
  const std::size_t secret_count = memory::count_record_secrets(record);
  const auto added = store->add(std::move(record), actor, !arguments.has("--force"));
  if (!added) return pass_on(added);
  warn_of_redaction(secret_count);
  if (arguments.json()) {
    print_json(JsonWriter()
                   .add("slug", added->slug)
                   .add("trusted", added->trusted)
                   .add("redacted", secret_count));
  } else {
    print_line("Added {0}. It is unapproved until {1} `belay memory trust {0}`.", added->slug,
               is_agent_shell() ? "the user runs" : "you run");
  }
  return {};
}

Result<> edit(const Arguments& arguments) {
  if (arguments.options.size() == (arguments.has("--reason") ? 1 : 0)) {
    return fail(
        "say what changes, such as --title TEXT, or --body - to read it from standard input");
  }
  auto opened = open_record(arguments.words.front());
  if (!opened) return pass_on(opened);
  memory::Record& record = opened->record;
  if (auto taken = take_options(record, arguments); !taken) return taken;
  const auto updated = opened->store.update(record, actor_here(), arguments.value("--reason"));
  if (!updated) return pass_on(updated);
  warn_of_redaction(memory::count_record_secrets(record) +
                    count_secrets(arguments.value("--reason")));
  if (*updated == memory::Updated::awaits_review) {
    print_line("{} is approved, so the edit waits for its owner's `belay memory review`.",
               record.slug);
  } else if (*updated == memory::Updated::unchanged) {
    print_line("{} already says that.", record.slug);
  } else {
    print_line("Updated {0}. It is unapproved until `belay memory trust {0}`.", record.slug);
  }
  return {};
}

Result<> forget(const Arguments& arguments) {
  auto opened = open_record(arguments.words.front());
  if (!opened) return pass_on(opened);
  const std::string& slug = opened->record.slug;
  return opened->store.forget(slug, actor_here()).map([&] {
    print_line("Forgot {0}. Its history stays until `belay memory erase {0}`.", slug);
  });
}

Result<> pin(const Arguments& arguments) {
  auto opened = open_record(arguments.words.front());
  if (!opened) return pass_on(opened);
  const bool pinned = !arguments.has("--off");
  return opened->store.pin(opened->record.slug, pinned, actor_here()).map([&] {
    print_line("{} {}.", pinned ? "Pinned" : "Unpinned", opened->record.slug);
  });
}

std::vector<Option> text_options_and(std::vector<Option> more) {
  more.insert(more.begin(),
              {{"--title", "TEXT", "One line"},
               {"--body", "TEXT", "The text; - reads standard input"},
               {"--kind", "KIND", "skill, feedback, user, project, reference or note"},
               {"--tag", "A,B", "Tags, separated by commas"},
               {"--ttl", "DAYS", "Archive it after this many days, or never"},
               {"--match", "PATTERN", "Make it a rule for these tool calls, once approved"},
               {"--action", "ACTION", "deny, ask, allow or remind (the default)"},
               {"--trigger", "TEXT", "A procedure: when it applies"},
               {"--steps", "TEXT", "A procedure: what to do"},
               {"--outcome", "TEXT", "A procedure: success (the default), partial or failure"},
               {"--lessons", "TEXT", "A procedure: what to avoid"}});
  return more;
}

}  // namespace

std::vector<Command> memory_writing_commands() {
  return {
      {.name = "add",
       .summary = "Save a record, unapproved",
       .example = "belay memory add Use pnpm, never npm --kind feedback\n"
                  "belay memory add Reset the test database --steps 'make db-reset seed'\n"
                  "belay memory add Release checklist < checklist.md",
       .options = text_options_and({{"--slug", "SLUG", "Its name; made from the title if absent"},
                                    {"--global", "", "For all projects"},
                                    {"--force", "", "Even if it is much like another record"},
                                    k_json_option}),
       .operand = {"TITLE", "The title, in any number of words", false, true},
       .run = add},
      {.name = "edit",
       .summary = "Change a record, which drops its approval",
       .example = "belay memory edit use-pnpm --body 'The lock file is pnpm-lock.yaml.'",
       .options = text_options_and({{"--reason", "TEXT", "For its history"}}),
       .operand = k_slug_operand,
       .run = edit},
      {.name = "forget",
       .summary = "Hide a record",
       .example = "belay memory forget use-pnpm",
       .operand = k_slug_operand,
       .run = forget},
      {.name = "pin",
       .summary = "Keep a record from fading",
       .example = "belay memory pin use-pnpm",
       .options = {{"--off", "", "Let it fade again"}},
       .operand = k_slug_operand,
       .run = pin}};
}

}  // namespace belay
