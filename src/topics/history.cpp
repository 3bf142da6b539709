#include "topics/history.hpp"

#include <map>
#include <unordered_map>

#include "state/locations.hpp"
#include "state/stored_record.hpp"

namespace belay {
namespace {

constexpr std::ptrdiff_t k_prompts_kept = 3000;
constexpr std::size_t k_pooled_terms_kept = 10'000;

}  // namespace

Sample sample_of(const KeyedText& text, std::string profile, SampleKind kind) {
  return {std::move(profile), kind, static_cast<std::uint32_t>(text.keys.size()), text.keys};
}

std::string history_file(const Project& project) {
  return project_folder(project) + "/topic-history.jsonl";
}

std::string history_line(const Sample& sample) {
  return stored_text(sample) + "\n";
}

std::vector<Sample> parse_history(std::string_view text) {
  std::vector<Sample> samples;
  for (const std::string_view line : split_lines(text)) {
    if (auto sample = parse_stored<Sample>(line)) samples.push_back(std::move(*sample));
  }
  return samples;
}

Result<> append_to_history(const Project& project, std::string_view line) {
  constexpr Time k_patience = 50;
  auto file = File::lock(history_file(project), 0600, k_patience);
  if (!file) return pass_on(file);
  // Only learning shortens the file, and sessions that never end bring none.
  if (static_cast<std::size_t>(file->size()) > k_max_record_bytes) return {};
  return file->append(line);
}

void condense_history(std::vector<Sample>& samples) {
  auto surplus = std::count_if(samples.begin(), samples.end(), std::mem_fn(&Sample::is_prompt)) -
                 k_prompts_kept;
  std::erase_if(samples, [&](const Sample& sample) { return sample.is_prompt() && surplus-- > 0; });

  std::unordered_map<TermKey, int> holders;
  for (const Sample& sample : samples) {
    for (const TermKey key : sample.keys) ++holders[key];
  }
  std::map<std::string, std::vector<TermKey>> pools;
  for (Sample& sample : samples) {
    std::erase_if(sample.keys, [&](TermKey key) {
      // A correction's subjects stay with it, so that they can be made welcome.
      const bool stays = sample.kind == SampleKind::correction && names_a_subject(key);
      if (sample.is_prompt() && (holders[key] > 1 || stays)) return false;
      pools[sample.profile].push_back(key);
      return true;
    });
  }
  std::erase_if(samples, std::not_fn(&Sample::is_prompt));
  for (auto& [profile, keys] : pools) {
    // The old pool came first, so the terms that have just joined it stay.
    if (keys.size() > k_pooled_terms_kept)
      keys.erase(keys.begin(), keys.end() - k_pooled_terms_kept);
    std::sort(keys.begin(), keys.end());
    samples.insert(samples.begin(), {profile, SampleKind::pool, 0, std::move(keys)});
  }
}

}  // namespace belay
