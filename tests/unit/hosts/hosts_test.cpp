#include "hosts/claude/claude.hpp"
#include "hosts/codex/codex.hpp"
#include "hosts/protocol.hpp"
#include "support.hpp"

namespace belay {
namespace {

std::int64_t claude_tokens(std::string_view rows) {
  Scratch scratch;
  return claude::protocol()
      .read_context(open_file(scratch.write("t", rows)), 0)
      .value_or(ContextReading{-1})
      .tokens;
}

const std::string k_large =
    R"({"type":"assistant","message":{"usage":{"input_tokens":1,"cache_creation_input_tokens":20,)"
    R"("cache_read_input_tokens":500000,"output_tokens":300}}})"
    "\n";

TEST(ClaudeContext, CountsTheLastReplyOnce) {
  EXPECT_EQ(claude_tokens(k_large + k_large), 500'321);
  EXPECT_EQ(claude_tokens(R"({"type":"user"})"), -1);
}

TEST(ClaudeContext, SkipsErrorsSubagentsAndQuotedRows) {
  EXPECT_EQ(claude_tokens(
                k_large +
                R"({"type":"assistant","message":{"model":"<synthetic>","usage":{"input_tokens":1}}}
{"type":"assistant","isSidechain":true,"message":{"usage":{"input_tokens":2}}}
{"type":"user","toolUseResult":{"type":"assistant","usage":{"input_tokens":3}}})"),
            500'321);
}

TEST(ClaudeContext, TakesTheEstimateAfterCompaction) {
  EXPECT_EQ(
      claude_tokens(
          k_large +
          R"({"type":"system","subtype":"compact_boundary","compactMetadata":{"postTokens":900}})"),
      900);
  EXPECT_EQ(claude_tokens(k_large + R"({"type":"system","subtype":"compact_boundary"})"), 0);
}

TEST(ClaudeContext, TakesTheLastOwnIteration) {
  EXPECT_EQ(
      claude_tokens(R"({"type":"assistant","message":{"usage":{"input_tokens":30,"iterations":[)"
                    R"({"type":"message","input_tokens":10},{"type":"message","input_tokens":11},)"
                    R"({"type":"advisor_message","input_tokens":9}]}}})"),
      11);
}

TEST(CodexContext, ReadsACapturedRollout) {
  const auto reading =
      codex::protocol().read_context(fixture("codex/transcripts/with_tools.jsonl"), 0);
  EXPECT_EQ(reading->tokens, 14'550);
  EXPECT_EQ(reading->window, 258'400);
}

TEST(CodexEvent, TakesPathsFromPatchHeaders) {
  const std::string payload =
      read_or_empty("tests/fixtures/codex/payloads/pre_tool_apply_patch.json");
  const Event event = codex::protocol().read_event(JsonObject(payload));
  EXPECT_EQ(event.tool.command, "");
  EXPECT_THAT(event.tool.paths,
              testing::ElementsAre("/home/dev/project/src/new.py", "/home/dev/project/old.py",
                                   "/home/dev/project/src/moved.py", "/home/dev/project/junk.txt"));
}

TEST(CodexOutput, AStopCarriesNothingThatWouldVoidIt) {
  const Verdict verdict{.action = Action::block, .reason = "r", .to_model = "m", .to_user = "u"};
  EXPECT_EQ(codex::protocol().write_verdict({.kind = EventKind::stop, .name = "Stop"}, verdict),
            R"({"decision":"block","reason":"r","systemMessage":"u"})"
            "\n");
}

}  // namespace
}  // namespace belay
