#include "topics/handoff_note.hpp"

#include "support.hpp"

namespace belay {
namespace {

TEST(HandoffNote, TakesHeadingsAsTheyAreReallyWritten) {
  const std::string note =
      "\xEF\xBB\xBF**Goal:** ship it\r\n### 2. done\r\nRemaining\r\n---\r\n- Open Decisions: "
      "none\r\n"
      "## Next steps\r\nFiles are listed below\r\n## Files changed";
  EXPECT_EQ(missing_sections(note), Views{});
  EXPECT_EQ(note_section(note, "Goal"), "ship it");
  EXPECT_EQ(missing_sections("Goal was met. Done with the Files and the Next step.").size(), 6U);
}

}  // namespace
}  // namespace belay
