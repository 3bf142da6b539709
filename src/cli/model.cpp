#include "cli/command.hpp"
#include "cli/output.hpp"
#include "memory/upkeep.hpp"
#include "memory/vectors.hpp"
#include "setup/model_download.hpp"
#include "state/installed_model.hpp"
#include "state/locations.hpp"
#include "text/model/conversion.hpp"
#include "util/child.hpp"
#include "util/file.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

Result<std::string> converted(const std::string& folder, std::string_view name) {
  auto bytes = convert_model(folder, name);
  if (!bytes) return fail("cannot use {}: {}", name, bytes.error().message);
  return bytes;
}

Result<std::string> downloaded(const std::string& name) {
  if (!is_hub_name(name)) {
    return fail("\"{}\" is neither a folder nor a name like {}", name, k_default_model);
  }
  const std::string folder = data_folder() + "/model.download";
  remove_tree(folder);
  ProgressBar progress;
  auto bytes = download_model(name, folder, [&](double share) {
                 progress.show(share);
               }).and_then([&] { return converted(folder, name); });
  remove_tree(folder);
  return bytes;
}

Result<> install(const Arguments& arguments) {
  const std::string source(arguments.words.empty() ? k_default_model : arguments.words.front());
  const auto slot = File::lock(state_folder() + "/model.lock");
  if (!slot) return pass_on(slot);
  const auto bytes = is_folder(source) ? converted(source, path_from(current_folder(), source))
                                       : downloaded(source);
  if (!bytes) return pass_on(bytes);
  if (was_interrupted()) return fail("interrupted");
  // Writing would follow a link, and change a file that others may share.
  if (resolve_links(model_file()) != resolve_links(data_folder()) + "/model.bin") {
    if (auto removed = remove_path(model_file()); !removed) return removed;
  }
  if (auto written = write_atomically(model_file(), *bytes); !written) return written;
  print_line("Installed {} ({} MB).", made_visible(source), bytes->size() / 1'000'000);
  return memory::embed_records(project_here());
}

Result<> remove(const Arguments&) {
  const bool was_there = exists(model_file());
  remove_tree(memory::vectors_folder());
  return remove_path(model_file()).map([&] {
    print_line("{} Search goes by words alone.",
               was_there ? "Removed the model." : "No model is installed.");
  });
}

Result<> status(const Arguments& arguments) {
  const auto opened = EmbeddingModel::open(model_file());
  if (!opened) return pass_on(opened);
  const std::optional<EmbeddingModel>& model = *opened;
  JsonWriter json;
  json.add("installed", model.has_value());
  if (model) {
    json.add("name", model->name()).add("identity", model->identity()).add("file", model_file());
    json.add("tokens", static_cast<std::int64_t>(model->vocabulary_size()));
    json.add("dimensions", static_cast<std::int64_t>(model->dimensions()));
  }
  if (arguments.json()) {
    print_json(json);
  } else if (model) {
    print_line("{}: {} tokens, {} dimensions, in {}", made_visible(model->name()),
               model->vocabulary_size(), model->dimensions(), model_file());
  } else {
    print_line(
        "No model is installed, so search goes by words alone. `belay model install` adds one.");
  }
  return {};
}

Result<> embed(const Arguments& arguments) {
  const auto opened = EmbeddingModel::open(model_file());
  if (!opened) return pass_on(opened);
  const std::optional<EmbeddingModel>& model = *opened;
  if (!model) return fail("no model is installed. Run `belay model install`");
  for (const std::string& text : arguments.words) {
    Strings parts;
    for (const float part : model->embed(text)) parts.push_back(std::to_string(part));
    JsonWriter json;
    json.add("tokens", model->tokens(text)).add_json("vector", "[" + join(parts, ",") + "]");
    print_line("{}", json.text());
  }
  return {};
}

}  // namespace

Command model_command() {
  return {.name = "model",
          .summary = "Manage the optional model that finds memories by meaning",
          .example = "belay model install",
          .subcommands = {
              {.name = "install",
               .summary = "Download a model2vec model, or take one from a folder",
               .example = "belay model install\nbelay model install minishlab/potion-base-8M",
               .operand = {"NAME|DIR",
                           "A name on huggingface.co, or a folder; a multilingual model if absent"},
               .run = install},
              {.name = "remove",
               .summary = "Remove the model; the memories stay",
               .example = "belay model remove",
               .run = remove},
              {.name = "status",
               .summary = "Show which model is installed",
               .example = "belay model status --json",
               .options = {k_json_option},
               .run = status},
              {.name = "embed",
               .summary = "Print each text's tokens and vector as a line of JSON",
               .example = "belay model embed 'reset the test database'",
               .operand = {"TEXT", "The texts", true, true},
               .run = embed}}};
}

}  // namespace belay
