// The `memory` commands that are the owner's acts.
#include "cli/memory.hpp"
#include "memory/description.hpp"
#include "memory/scope.hpp"
#include "state/owner.hpp"
#include "util/diff.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr Option k_yes_option{"--yes", "", "Do not ask"};
constexpr std::size_t k_max_review = 10'000;

/// Prints the record, or its waiting edit and how that differs, and returns what was shown.
Result<memory::Record> show_for_approval(memory::Store& store, const memory::Record& record) {
  const auto proposal = store.proposal(record.slug);
  if (!proposal) return pass_on(proposal);
  memory::Record seen = proposal->value_or(record);
  const std::string text = memory::describe_text(seen);
  print_line("{} ({})\n{}", styled(Style::bold, record.slug), memory::describe_standing(record),
             text);
  if (!record.outdated.empty()) print_line("{}", styled(Style::yellow, record.outdated));
  if (*proposal) {
    print_line("{}\n{}", styled(Style::bold, "Against the approved text:"),
               diff_hunks(memory::describe_text(record), text));
  }
  if (!seen.match.empty()) {
    print_line("{}", styled(Style::yellow, fmt::format("Once approved, this rule binds: {} {}",
                                                       seen.action, seen.match)));
  }
  return seen;
}

Result<> trust_one(memory::Store& store, const std::string& slug, const Arguments& arguments) {
  const auto record = find_record(store, slug);
  if (!record) return pass_on(record);
  if (arguments.has("--worked")) {
    return store.reinforce({slug}, memory::Evidence::success).map([&] {
      print_line("Confirmed that {} worked.", slug);
    });
  }
  if (record->trusted && !record->has_proposal) {
    print_line("{} is already approved as it stands.", slug);
    return {};
  }
  const auto seen = show_for_approval(store, *record);
  if (!seen) return pass_on(seen);
  if (!arguments.has("--yes") && !confirm("Agents will take this as your word. Approve it?")) {
    return fail("{} was not approved", slug);
  }
  return store.approve(*seen, actor_here().name).map([&] { print_line("Approved {}.", slug); });
}

Result<> trust(const Arguments& arguments) {
  if (auto owner = require_owner("belay memory trust"); !owner) return owner;
  auto store = memory_here();
  if (!store) return pass_on(store);
  for (const std::string& slug : arguments.words) {
    if (auto trusted = trust_one(*store, slug, arguments); !trusted) return trusted;
  }
  return {};
}

Result<> review(const Arguments& arguments) {
  if (auto owner = require_owner("belay memory review"); !owner) return owner;
  auto store = memory_here();
  if (!store) return pass_on(store);
  const auto queue = store->list(
      {.kinds = arguments.value("--kind"), .limit = k_max_review, .only_awaiting_review = true});
  if (!queue) return pass_on(queue);
  if (queue->empty()) print_line("Nothing waits for review.");
  for (std::size_t i = 0; i < queue->size(); ++i) {
    const memory::Record& record = (*queue)[i];
    const auto seen = show_for_approval(*store, record);
    if (!seen) return pass_on(seen);
    const std::string answer =
        arguments.has("--yes")
            ? "a"
            : lower_ascii(ask(fmt::format("{} of {}: (a)pprove, (r)eject, (s)kip or (q)uit? [s] ",
                                          i + 1, queue->size()))
                              .value_or("q"));
    if (is_listed(answer, "q quit")) break;
    const bool approves = is_listed(answer, "a approve y yes");
    if (!approves && !is_listed(answer, "r reject")) continue;
    auto done = approves ? store->approve(*seen, actor_here().name)
                         : store->reject(record.slug, actor_here().name);
    if (!done) return done;
    print_line("{} {}.\n", approves ? "Approved" : "Rejected", record.slug);
  }
  return {};
}

Result<> erase(const Arguments& arguments) {
  if (auto owner = require_owner("belay memory erase"); !owner) return owner;
  auto store = memory_here();
  if (!store) return pass_on(store);
  const std::string& slug = arguments.words.front();
  // A forgotten record is not found, and can still be erased.
  if (const auto record = find_record(*store, slug)) write_out(memory::describe_text(*record));
  if (!arguments.has("--yes") &&
      !confirm(fmt::format("Erase {} and its history for good?", slug))) {
    return fail("nothing was erased");
  }
  return store->erase(slug).map([&] { print_line("Erased {}.", slug); });
}

Result<> link(const Arguments& arguments) {
  if (auto owner = require_owner("belay memory link"); !owner) return owner;
  if (arguments.has("--off") != arguments.words.empty()) return fail("give a folder, or --off");
  if (arguments.has("--off")) {
    return memory::unlink_scope(project_here()).map([] {
      print_line("This project has its own memory again.");
    });
  }
  const std::string folder = path_from(current_folder(), arguments.words.front());
  return memory::link_scope(project_here(), folder).map([&] {
    print_line("This project now uses the memory of {}. `--off` brings back its own.", folder);
  });
}

}  // namespace

std::vector<Command> memory_owner_commands() {
  return {{.name = "trust",
           .summary = "Approve records as they stand, or confirm that they worked",
           .example =
               "belay memory trust use-pnpm\nbelay memory trust --worked reset-the-test-database",
           .options = {k_yes_option, {"--worked", "", "Raise the strength, and approve nothing"}},
           .operand = {"SLUG", "One or more", true, true},
           .run = trust},
          {.name = "review",
           .summary = "Go through the unapproved records and the waiting edits",
           .example = "belay memory review --kind feedback",
           .options = {{"--kind", "KIND", "Only this kind"},
                       {"--yes", "", "Approve all that is shown"}},
           .run = review},
          {.name = "erase",
           .summary = "Remove a record and its history for good",
           .example = "belay memory erase staging-password",
           .options = {k_yes_option},
           .operand = k_slug_operand,
           .run = erase},
          {.name = "link",
           .summary = "Use the memory of another clone, or of the place this project moved from",
           .example = "belay memory link ~/old/app\nbelay memory link --off",
           .options = {{"--off", "", "Use this project's own memory again"}, k_yes_option},
           .operand = {"FOLDER", "The other project; it need not exist any more"},
           .run = link}};
}

}  // namespace belay
