#include "insight/past_prompts.hpp"

#include <set>

#include "guards/directive.hpp"
#include "hosts/protocol.hpp"
#include "topics/term_keys.hpp"
#include "util/files.hpp"

namespace belay {
namespace {

bool began_in(const Project& project, const TranscriptFile& transcript, const File& file) {
  constexpr std::int64_t k_step = std::int64_t{64} * 1024;
  const auto reader = transcript.host->protocol().transcript_reader();
  std::string folder;
  for (std::int64_t at = 0; folder.empty() && at < file.size(); at += k_step) {
    reader->read(file, at, at + k_step, [&](const Event& event) {
      if (folder.empty()) folder = event.folder;
    });
  }
  return folder.starts_with('/') && find_project(folder).location == project.location;
}

}  // namespace

std::vector<Strings> past_prompts(const std::vector<TranscriptFile>& files, const Project* project,
                                  const std::function<void(double)>& progress) {
  constexpr std::size_t k_enough = 3200;
  std::vector<std::pair<Time, const TranscriptFile*>> latest_first;
  for (const TranscriptFile& file : files) {
    if (const auto info = file_info(file.path)) latest_first.emplace_back(-info->modified(), &file);
  }
  std::sort(latest_first.begin(), latest_first.end());

  std::vector<Strings> sessions;
  // A resumed or forked session repeats the prompts of its parent.
  std::set<std::string> seen;
  const Config defaults;
  for (std::size_t i = 0; i < latest_first.size() && seen.size() < k_enough; ++i) {
    progress(static_cast<double>(i) / static_cast<double>(latest_first.size()));
    const TranscriptFile& transcript = *latest_first[i].second;
    const auto file = File::open_to_read(transcript.path);
    if (!file || !*file || (project != nullptr && !began_in(*project, transcript, **file)))
      continue;
    Strings& prompts = sessions.emplace_back();
    transcript.host->protocol().transcript_reader()->read(
        **file, 0, (*file)->size(), [&](const Event& event) {
          if (event.kind != EventKind::prompt || event.prompt_kind != PromptKind::typed) return;
          std::string words = topic_words(read_directive(event, defaults, {}).text);
          if (!words.empty() && seen.insert(fingerprint(words)).second)
            prompts.push_back(std::move(words));
        });
  }
  std::erase_if(sessions, std::mem_fn(&Strings::empty));
  return sessions;
}

}  // namespace belay
