#include "support.hpp"
#include "util/json_record.hpp"
#include "util/line_scan.hpp"
#include "util/process.hpp"

namespace belay {
namespace {

std::string some_unicode() {
  const Strings alphabet = {"a", " ", "\"", "\\", "\n", "\x01", "'", "$", "ż", "用", "😀"};
  return join(*rc::gen::container<Strings>(rc::gen::elementOf(alphabet)), "");
}

RC_GTEST_PROP(Strings, ShortenFitsAndSplitsNoCharacter, ()) {
  const std::string text = some_unicode();
  const auto limit = *rc::gen::inRange<std::size_t>(0, 60);
  for (const std::string& cut : {shorten(text, limit), std::string(tail_of(text, limit))}) {
    RC_ASSERT(cut.size() <= limit);
    RC_ASSERT(JsonView(to_json(cut)).text() == cut);
  }
}

RC_GTEST_PROP(Json, AnyTextSurvivesWritingAndReading, ()) {
  const std::string key = some_unicode();
  const std::string value = some_unicode();
  const std::string json = JsonWriter().add(key, value).text();
  RC_ASSERT(JsonObject(json)[key].text() == value);
  RC_ASSERT(JsonObject(indented_json(json))[key].text() == value);
}

RC_GTEST_PROP(Json, EveryTruncationIsAFault, ()) {
  const std::string json = JsonWriter().add("a", Strings{some_unicode()}).add("b", -12).text();
  const std::string cut = json.substr(0, *rc::gen::inRange<std::size_t>(0, json.size()));
  RC_ASSERT(JsonObject(cut).fault() == JsonFault::malformed);
}

TEST(Json, DecodesPairsAndReplacesHalves) {
  EXPECT_EQ(JsonView(R"("\ud83d\ude00 \u017c \ud83d \ude00\/")").text(), "😀 ż \uFFFD \uFFFD/");
  EXPECT_EQ(JsonView(R"("\u12")").text(), "\uFFFD");
}

TEST(Json, FindsOnlyMembersOfItsOwnLevel) {
  const JsonObject object(R"({"in": {"type": 1}, "text": "\"type\": 2 \\", "type": 3})");
  EXPECT_EQ(object["type"].integer(), 3);
  EXPECT_FALSE(object["text"]["type"].exists());
}

RC_GTEST_PROP(LineScan, BackwardVisitsEveryLineWhateverItsLength, ()) {
  Strings lines;
  for (const int size : *rc::gen::container<std::vector<int>>(
           6, rc::gen::element(1, 9, 8191, 16383, 16384, 40000))) {
    lines.emplace_back(size, static_cast<char>('a' + lines.size()));
  }
  Scratch scratch;
  const File file = open_file(
      scratch.write("f", join(lines, "\n") + *rc::gen::element<std::string>("", "\n", "\n\n")));
  Strings seen;
  scan_lines_backward(file, [&](std::string_view line) {
    seen.emplace(seen.begin(), line);
    return false;
  });
  RC_ASSERT(seen == lines);
  RC_ASSERT(first_line(file) == lines.front());
}

TEST(Paths, ResolvesDanglingAndLoopingLinks) {
  Scratch scratch;
  std::filesystem::create_symlink("../gone/file", scratch.path() + "/link");
  std::filesystem::create_symlink("loop", scratch.path() + "/loop");
  EXPECT_EQ(resolve_links(scratch.path() + "/link"), parent_of(scratch.path()) + "/gone/file");
  EXPECT_EQ(resolve_links(scratch.path() + "/loop"), scratch.path() + "/loop");
  EXPECT_FALSE(is_within("/a/bc", "/a/b"));
}

TEST(Process, AQuotedWordReachesTheProgramUnchanged) {
  const std::string word = "it's $(echo no) `echo no` \\ \"*\"\n";
  EXPECT_EQ(run({{"sh", "-c", "printf %s " + shell_quote(word)}})->output, word);
}

TEST(Process, ATimeLimitEndsTheRun) {
  const auto finished = run({{"sh", "-c", "sleep 600"}}, {.time_limit = 50});
  EXPECT_TRUE(finished->timed_out);
}

TEST(Process, AChildThatKeepsThePipeOpenIsNotWaitedFor) {
  const auto finished = run({{"sh", "-c", "sleep 600 & echo done; exit 3"}});
  EXPECT_EQ(finished->status, 3);
  EXPECT_EQ(finished->output, "done\n");
}

}  // namespace
}  // namespace belay
