#include "topics/checklist.hpp"

#include "support.hpp"

namespace belay {
namespace {

Strings get_open_items(std::string_view markdown) {
  Strings texts;
  for (const ChecklistItem& item : checklist_items(markdown)) {
    if (!item.done) texts.emplace_back(item.text);
  }
  return texts;
}

const Strings k_literal_blocks = {
    "~~~\n- [ ] x\n~~~",       "````md\n```\n- [ ] x\n```\n````",
    "~~~\n```\n- [ ] x\n~~~",  "1. Example:\n   ```\n   - [ ] x\n   ```",
    "> ```\n> - [ ] x\n> ```", "<!--\n- [ ] x\n\n- [ ] y\n-->",
    "<!-- - [ ] x -->",        "<details>\n<!--\n\n- [ ] x\n-->\n</details>"};

RC_GTEST_PROP(Checklist, FencesAndCommentsHideOnlyTheirContent, (bool has_bom)) {
  const std::string line_end = *rc::gen::element<std::string>("\n", "\r\n", "\r");
  std::string markdown = has_bom ? "\xEF\xBB\xBF" : "";
  Strings expected;
  for (int index = *rc::gen::inRange(1, 6); index > 0; --index) {
    expected.push_back(fmt::format("item {}", index));
    markdown += *rc::gen::elementOf(k_literal_blocks) + "\n\n- [ ] " + expected.back() + "\n\n";
  }
  RC_ASSERT(get_open_items(replace_all(markdown, "\n", line_end)) == expected);
}

TEST(Checklist, AnUnclosedFenceOrCommentHidesNothing) {
  for (const char* opening : {"```", "~~~", "<!--"})
    EXPECT_EQ(get_open_items(fmt::format("{}\n- [ ] a\n", opening)), Strings{"a"}) << opening;
}

TEST(Checklist, ACommentMarkerInCodeOpensNoComment) {
  EXPECT_EQ(get_open_items("- [ ] a `<!--`\n- [ ] b\n- [ ] c `-->`\n").size(), 3);
}

TEST(Checklist, OnlyACheckMarkClosesAnItem) {
  EXPECT_EQ(get_open_items("- [~] a\n* [/] b\n1. [-] c\n- [] d\n- [X] e\n- [x ] f\n- [1] g\n"
                           "- [ ](link)\n> - [ ] h\n"),
            (Strings{"a", "b", "c", "d", "h"}));
}

}  // namespace
}  // namespace belay
