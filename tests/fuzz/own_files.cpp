// belay's own files after damage, and the files that a model is made from.
#include "core/session.hpp"
#include "readers.hpp"
#include "state/handoffs.hpp"
#include "state/journal.hpp"
#include "state/locations.hpp"
#include "state/loops.hpp"
#include "state/stored_record.hpp"
#include "text/embedding_model.hpp"
#include "text/model/conversion.hpp"
#include "text/model/safetensors.hpp"
#include "text/model/tokeniser_json.hpp"
#include "topics/scoring.hpp"
#include "util/paths.hpp"

namespace belay::fuzz {
namespace {

constexpr std::string_view k_text = "The login crash: fix the [X] readme, Café 中文 ﬁ\xFF tutorial";

/// Random bytes would never pass a binary file's first checks, so the input says how to damage a
/// sound one: two bytes of offset and a new byte, again and again. Two bytes left over cut it.
std::string damaged(std::string bytes, std::string_view changes) {
  const auto offset = [&] { return value_at<std::uint16_t>(changes, 0) % bytes.size(); };
  for (; changes.size() >= 3; changes.remove_prefix(3)) bytes[offset()] = changes[2];
  if (changes.size() == 2) bytes.resize(offset());
  return bytes;
}

template <Record T>
void check_record(std::string_view input) {
  if (const auto record = parse_stored<T>(input))
    require(parse_stored<T>(stored_text(*record)).has_value());
}

std::string learned_vocabulary(const std::vector<Profile>& profiles, const Project& project) {
  require(forget_learning(project).has_value());
  for (int i = 0; i < 300; ++i) {
    const Profile& profile = profiles[i % profiles.size()];
    const TopicScorer scorer(profiles, project,
                             "please look at the " + join(profile.keywords, " "));
    require(append_to_history(project, history_line(scorer.sample(profile, SampleKind::prompt)))
                .has_value());
  }
  require(learn_profiles(profiles, project).value().profiles[0].is_learned);
  return read_or_empty(project_folder(project) + "/topic-vocabulary");
}

std::string safetensors(std::string_view header, std::size_t data_bytes) {
  std::string file;
  pack_text(file, header);
  return file.append(data_bytes, '\1');
}

}  // namespace

void state(std::string_view input) {
  check_record<Session>(input);
  check_record<Loop>(input);
  check_record<Handoff>(input);
  std::vector<Sample> history = parse_history(input);
  condense_history(history);
  save(state_folder() + "/journal.jsonl", input);
  latest_journal_entries("", 100);
  require(append_to_journal({.reason = "the latest"}).has_value());
  const std::vector<JournalEntry> latest = latest_journal_entries("", 1);
  require(latest.size() == 1 && latest[0].reason == "the latest");
}

void vocabulary(std::string_view input) {
  static const Project project{.id = "id"};
  static const std::vector<Profile> profiles{{.name = "fix", .keywords = {"login", "crash"}},
                                             {.name = "docs", .keywords = {"readme", "tutorial"}}};
  static const std::string sound = learned_vocabulary(profiles, project);
  save(project_folder(project) + "/topic-vocabulary", damaged(sound, input));
  const TopicScorer scorer(profiles, project, k_text);
  for (const Profile& profile : profiles) std::ignore = scorer.drift_from(profile);
  std::ignore = scorer.clear_winner();
  std::ignore = scorer.ranking();
}

/// A `tokenizer.json`, and after a NUL the damage to the model that is made from it.
void model(std::string_view input) {
  const std::string_view tokeniser = input.substr(0, input.find('\0'));
  const auto packed = pack_tokeniser(tokeniser, 512);
  if (!packed || packed->tokens > 1000) return;
  const std::string header =
      fmt::format(R"({{"embeddings":{{"dtype":"I8","shape":[{0},1],"data_offsets":[0,{0}]}}}})",
                  packed->tokens);
  save("model/config.json", "{}");
  save("model/model.safetensors", safetensors(header, packed->tokens));
  const std::string folder = parent_of(save("model/tokenizer.json", tokeniser));
  const std::string_view changes = input.substr(std::min(tokeniser.size() + 1, input.size()));
  const auto opened =
      EmbeddingModel::open(save("model.bin", damaged(convert_model(folder, "m").value(), changes)));
  require(opened || !changes.empty());
  if (opened) require(opened->value().embed(k_text).size() == opened->value().dimensions());
}

void tensors(std::string_view input) {
  for (const std::string& file : {std::string(input), safetensors(input, 64)}) {
    const auto found = read_tensors(file, "embeddings weights");
    if (!found) continue;
    for (const auto& [name, tensor] : *found) std::ignore = tensor[tensor.bytes.size() / 2];
  }
}

}  // namespace belay::fuzz
