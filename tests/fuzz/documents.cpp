// What people write or bring: settings, the inbox, plans, notes, records and the config.
#include <nlohmann/json.hpp>

#include "memory/import_formats.hpp"
#include "readers.hpp"
#include "state/config_parser.hpp"
#include "topics/checklist.hpp"
#include "topics/handoff_note.hpp"
#include "topics/inbox.hpp"
#include "topics/plan.hpp"
#include "util/json_edit.hpp"

namespace belay::fuzz {
namespace {

using Tree = nlohmann::json;

/// The skimmer must see what the library sees.
void compare(JsonView view, const Tree& tree) {
  require(view.is_object() == tree.is_object() && view.is_array() == tree.is_array());
  if (tree.is_string()) require(tree == view.text() && view.is(view.text()));
  if (tree.is_object()) {
    const JsonObject object = view.object();
    require(object.fault() == JsonFault::none);
    for (const auto& [key, value] : tree.items()) compare(object[key], value);
  }
  const std::vector<JsonView> items = view.items();
  require(items.size() == (tree.is_array() ? tree.size() : 0));
  for (std::size_t i = 0; i < items.size(); ++i) compare(items[i], tree[i]);
}

void check_edits(JsonEditor& editor, Tree tree) {
  editor.set(editor.root(), "hooks", "[]");
  editor.append(editor.root()["hooks"], R"({"a":[1]})");
  tree["hooks"] = Tree::parse(R"([{"a":[1]}])");
  require(Tree::parse(editor.text()) == tree);
  const std::string first = editor.root().object().members().front().key.text();
  while (!editor.root()[first].raw().empty()) editor.remove(editor.root(), editor.root()[first]);
  tree.erase(first);
  require(Tree::parse(editor.text()) == tree);
}

void check_checklist(std::string_view input) {
  const std::string path = save("list.md", input);
  const std::vector<ChecklistItem> items = checklist_items(input);
  if (!items.empty()) {
    const std::string ticked = with_item_ticked(input, items.back(), " → link");
    const std::vector<ChecklistItem> after = checklist_items(ticked);
    require(after.size() == items.size() && after.back().done);
  }
  if (const auto open = open_plan_items(path); open && !open->empty())
    require(remaining_items(path, *open).size() == open->size() - 1);
  if (read_inbox(path) && park_idea(path, {.idea = "an idea", .tag = "fix"}))
    require(read_inbox(path).value().size() == items.size() + 1);
}

}  // namespace

void json(std::string_view input) {
  const JsonObject skimmed(input);
  for (const auto& [key, value] : skimmed.members())
    std::ignore = value.is(key.text()) || value.items().empty();
  memory::Source source;
  memory::read_json_lines(input, "a.jsonl", source);
  auto editor = JsonEditor::parse(std::string(input));
  if (!editor || !editor->root().is_object()) return;
  const Tree tree = Tree::parse(editor->text());
  compare(editor->root(), tree);
  check_edits(*editor, tree);
}

void markdown(std::string_view input) {
  check_checklist(input);
  require(!note_section(input, "Goal").empty() || is_in("Goal", missing_sections(input)));
  memory::Source source;
  memory::read_markdown(input, "/nowhere/a.md", "a.md", source);
  require(source.records.size() + source.skipped.size() == 1);
}

void config(std::string_view input) {
  ConfigLayers layers;
  layers.add({.path = "config.toml", .text = input});
  layers.add({.path = ".belay.toml", .text = input, .from_repository = true});
  layers.finish();
}

}  // namespace belay::fuzz
