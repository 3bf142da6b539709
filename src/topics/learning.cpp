#include "topics/learning.hpp"

#include <cmath>

#include "state/locations.hpp"
#include "state/stored_record.hpp"
#include "topics/training.hpp"

namespace belay {
namespace {

std::string vocabulary_file(const Project& project) {
  return project_folder(project) + "/topic-vocabulary";
}

std::string source_of(const std::vector<Profile>& profiles, std::size_t history_bytes) {
  std::string source = std::to_string(history_bytes);
  for (const Profile& profile : profiles) {
    source += fmt::format("\n{} {}", profile.name, profile.open);
    for (const Strings* list : {&profile.keywords, &profile.examples, &profile.adjacent})
      source += "\n" + join(*list, "\t");
  }
  return fingerprint(source);
}

std::vector<Sample> with_config_samples(const std::vector<Profile>& profiles,
                                        std::vector<Sample> history) {
  std::vector<Sample> samples;
  for (const Profile& profile : profiles) {
    const auto add = [&](std::string_view text, SampleKind kind) {
      samples.push_back(sample_of(keyed(analyse(text)), profile.name, kind));
    };
    add(profile.name, SampleKind::keyword);
    for (const std::string& keyword : profile.keywords) add(keyword, SampleKind::keyword);
    for (const std::string& example : profile.examples)
      add(topic_words(example), SampleKind::prompt);
  }
  std::move(history.begin(), history.end(), std::back_inserter(samples));
  return samples;
}

/// A line of JSON, padded so that the counts after it are aligned.
std::string file_text(const Trained& trained, std::string source) {
  std::string text =
      stored_text(LearnedHeader{std::move(source), trained.totals, std::ssize(trained.counts),
                                std::llround(trained.threshold * 1000)});
  text.append(sizeof(TermCount) - 1 - text.size() % sizeof(TermCount), ' ').append("\n");
  return text.append(reinterpret_cast<const char*>(trained.counts.data()),
                     trained.counts.size() * sizeof(TermCount));
}

std::vector<ProfileProgress> progress_of(const std::vector<Profile>& profiles,
                                         const std::vector<Sample>& history) {
  std::vector<ProfileProgress> progress(profiles.size());
  for (const Sample& sample : history) {
    const Profile* profile = find_profile(profiles, sample.profile);
    if (profile == nullptr || !sample.is_prompt()) continue;
    ProfileProgress& own = progress[profile - profiles.data()];
    ++own.prompts;
    own.corrections += sample.kind == SampleKind::correction ? 1 : 0;
  }
  return progress;
}

}  // namespace

LearnedVocabulary::LearnedVocabulary(const Project& project)
    : file_(MappedFile::open(vocabulary_file(project))) {
  if (!file_ || file_->bytes().empty()) return;
  const std::string_view bytes = file_->bytes();
  const std::size_t start = bytes.find('\n') + 1;
  auto header = parse_stored<LearnedHeader>(bytes.substr(0, start));
  const std::size_t count = (bytes.size() - start) / sizeof(TermCount);
  if (!header || start % sizeof(TermCount) != 0 || std::cmp_not_equal(header->counts, count))
    return;
  header_ = std::move(*header);
  counts_ = {reinterpret_cast<const TermCount*>(bytes.data() + start), count};
}

Result<Learned> learn_profiles(const std::vector<Profile>& profiles, const Project& project) {
  const auto locked = File::lock(history_file(project));
  if (!locked) return pass_on(locked);
  const auto stored = locked->read_all(2 * k_max_record_bytes);
  if (!stored) return pass_on(stored);
  std::vector<Sample> history = parse_history(*stored);
  condense_history(history);
  std::string condensed;
  for (const Sample& sample : history) condensed += history_line(sample);

  Learned learned{progress_of(profiles, history)};
  const Trained trained = train(profiles, with_config_samples(profiles, std::move(history)));
  learned.caught = trained.caught;
  learned.falsely_blocked = trained.falsely_blocked;
  for (const KnownProfile& known : trained.totals.profiles)
    learned.profiles[find_profile(profiles, known.name) - profiles.data()].is_learned = true;

  // The history goes last: replacing it ends the lock.
  return write_atomically(vocabulary_file(project),
                          file_text(trained, source_of(profiles, condensed.size())))
      .and_then([&] { return write_atomically(history_file(project), condensed); })
      .map([&] { return learned; });
}

bool has_more_to_learn(const std::vector<Profile>& profiles, const Project& project) {
  const auto history = file_info(history_file(project));
  std::int64_t examples = 0;
  for (const Profile& profile : profiles) examples += std::ssize(profile.examples);
  if (profiles.empty() || (!history && examples < k_prompts_needed_in_all)) return false;
  return LearnedVocabulary(project).header().source !=
         source_of(profiles, history ? history->size : 0);
}

Result<> forget_learning(const Project& project) {
  const auto locked = File::lock(history_file(project));
  if (!locked) return pass_on(locked);
  return remove_path(vocabulary_file(project)).and_then([&] {
    return remove_path(history_file(project));
  });
}

}  // namespace belay
