#include "util/terminal.hpp"

#include "support.hpp"
#include "util/json_view.hpp"
#include "util/json_writer.hpp"

namespace belay {
namespace {

TEST(Terminal, EscapesMalformedUtf8AndKeepsText) {
  EXPECT_EQ(made_visible("a\x9b[2J \xE0\x82\x9B \xC2"), R"(a\x9b[2J \xe0\x82\x9b \xc2)");
  EXPECT_EQ(made_visible("ě ś 密 🙂\tend\n"), "ě ś 密 🙂\tend\n");
  EXPECT_EQ(made_visible("one\rtwo"), R"(one\x0dtwo)");
}

RC_GTEST_PROP(Terminal, EscapingKeepsTheValueOfJson, ()) {
  const Strings pieces = {"\\",           "\"",         "\x1b", "\x7f", "\xC2\x9B",
                          "\xE2\x80\x8B", "\U000E0041", "é",    "u"};
  const std::string text = join(*rc::gen::container<Strings>(rc::gen::elementOf(pieces)), "");
  const std::string escaped = made_visible(to_json(text));
  RC_ASSERT(JsonView(escaped).text() == text);
  RC_ASSERT(made_visible(escaped) == escaped);
}

}  // namespace
}  // namespace belay
