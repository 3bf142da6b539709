#include <random>

#include "support.hpp"
#include "topics/communities.hpp"
#include "topics/scoring.hpp"
#include "topics/training.hpp"

namespace belay {
namespace {

TEST(Scoring, AStretchOfTextCountsOnce) {
  const std::vector<Profile> profiles = {
      {.name = "fix", .keywords = {"trace", "stack trace", "bug", "bugs"}}};
  EXPECT_EQ(match_keywords(profiles, PhraseFinder("bug after bug in the stack trace"))[0].words,
            (Strings{"stack trace", "bug"}));
}

TEST(Scoring, TheLauncherFallsBackOnNamesAndExamples) {
  const ScratchHome home;
  const std::vector<Profile> profiles = {{.name = "docs"},
                                         {.name = "fix", .examples = {"the form returns a 500"}}};
  EXPECT_EQ(TopicScorer(profiles, {}, "fix it").ranking()[0].profile->name, "fix");
  EXPECT_EQ(TopicScorer(profiles, {}, "the signup form is odd").ranking()[0].words,
            Strings{"form"});
}

RC_GTEST_PROP(Calibration, AboutOneInAHundredPassesWhateverTheScale, (unsigned seed)) {
  std::mt19937 random(seed);
  std::normal_distribution<double> margin(*rc::gen::inRange(0, 20), *rc::gen::inRange(2, 10));
  std::vector<double> history(3000);
  for (double& value : history) value = margin(random);
  const double threshold = calibrated_threshold(history);
  int passed = 0;
  for (int i = 0; i < 10'000; ++i) passed += margin(random) > threshold ? 1 : 0;
  RC_ASSERT(passed > 30);
  RC_ASSERT(passed < 200);
}

TEST(Calibration, AFewFarOutliersHardlyMoveIt) {
  std::vector<double> margins;
  for (int i = 1; i <= 300; ++i) margins.push_back(std::log(300.0 / i));
  const double plain = calibrated_threshold(margins);
  margins[0] = margins[1] = 500;
  EXPECT_NEAR(calibrated_threshold(margins), plain, 0.5);
  EXPECT_GT(calibrated_threshold({}), 0);
}

RC_GTEST_PROP(History, CondensingKeepsEveryProfilesTermCounts, ()) {
  std::vector<Sample> samples(*rc::gen::inRange(0, 30));
  for (Sample& sample : samples) {
    sample.profile = *rc::gen::element<std::string>("a", "b");
    sample.keys = *rc::gen::unique<std::vector<TermKey>>(rc::gen::inRange<TermKey>(0, 500));
  }
  const auto occurrences = [&] {
    std::multiset<std::pair<std::string, TermKey>> all;
    for (const Sample& sample : samples) {
      for (const TermKey key : sample.keys) all.emplace(sample.profile, key);
    }
    return all;
  };
  const auto before = occurrences();
  condense_history(samples);
  std::string text;
  for (const Sample& sample : samples) text += history_line(sample);
  samples = parse_history(text);
  condense_history(samples);
  RC_ASSERT(occurrences() == before);
}

TEST(History, KeepsOnlyTheLatestPrompts) {
  std::vector<Sample> samples(5000, {.profile = "old"});
  samples.resize(8000, {.profile = "new"});
  condense_history(samples);
  EXPECT_EQ(samples.size(), 3000U);
  EXPECT_EQ(samples.front().profile, "new");
}

RC_GTEST_PROP(Communities, FindsPlantedGroups, ()) {
  const auto groups = *rc::gen::inRange<std::size_t>(2, 6);
  const std::size_t items = groups * 5;
  Similarities ties(items, std::vector<double>(items));
  for (std::size_t i = 0; i < items; ++i) {
    for (std::size_t j = 0; j < i; ++j)
      ties[i][j] = ties[j][i] = *rc::gen::inRange(0, 10) + (i % groups == j % groups ? 30 : 0);
  }
  const std::vector<Community> found = find_communities(ties, 8);
  RC_ASSERT(found.size() == groups);
  for (const Community& members : found) {
    for (const std::size_t member : members) RC_ASSERT(member % groups == members[0] % groups);
  }
}

}  // namespace
}  // namespace belay
