#include "memory/digest_file.hpp"
#include "memory_support.hpp"
#include "state/redact.hpp"

namespace belay::memory {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using MemoryStore = MemoryTest;

Record rule() {
  return {.slug = "no-destroy",
          .kind = "feedback",
          .title = "Ask first",
          .match = "Bash(terraform destroy *)",
          .action = "deny"};
}

std::vector<CustomRule> rules_in(const std::string& project) {
  return read_digest({.id = project}).rules;
}

TEST_F(MemoryStore, CreatesNothingUntilAWriteAndThenOnlyPrivateFiles) {
  EXPECT_THAT(search("anything"), IsEmpty());
  EXPECT_FALSE(read_digest({.id = "here"}).has_records);
  EXPECT_THAT(list_folder(home.path()), IsEmpty());
  add({.slug = "one"});
  EXPECT_FALSE(store.needs_reindex().value());
  for (const auto& entry : std::filesystem::recursive_directory_iterator(home.path())) {
    EXPECT_EQ(static_cast<int>(entry.status().permissions()) & 077, 0) << entry.path();
  }
}

TEST_F(MemoryStore, AnotherProjectReachesOnlyGlobalRecords) {
  add_approved(rule());
  add({.slug = "own", .title = "Rotate the signing certificates"});
  add({.slug = "shared", .title = "Rotate the signing certificates", .global = true});
  Store other = open("there");
  EXPECT_THAT(slugs(other.search("certificates", {})), ElementsAre("shared"));
  EXPECT_THAT(slugs(other.recall("rotate signing certificates", Cue::prompt, 3)),
              ElementsAre("shared"));
  EXPECT_EQ(other.list({}).value().size(), 1);
  EXPECT_FALSE(other.get("own").value());
  EXPECT_THAT(other.history("own").value(), IsEmpty());
  EXPECT_FALSE(other.forget("own", owner));
  EXPECT_FALSE(other.erase("own"));
  EXPECT_THAT(rules_in("there"), IsEmpty());
}

TEST_F(MemoryStore, AProjectsRecordHidesAGlobalOneUnlessOnlyThatIsApproved) {
  add({.slug = "style", .title = "tabs everywhere"});
  const Record global = add({.slug = "style", .title = "spaces everywhere", .global = true});
  EXPECT_FALSE(get("style").global);
  EXPECT_EQ(search("everywhere").size(), 1);
  ASSERT_TRUE(open("there").approve(global, "owner"));
  EXPECT_TRUE(get("style").global);
  EXPECT_FALSE(open("third").add({.slug = "style"}, agent, false));
}

TEST_F(MemoryStore, AnAgentsEditOfAnApprovedRecordWaits) {
  add_approved(rule());
  Record edit = rule();
  edit.action = "allow";
  EXPECT_EQ(store.update(edit, agent, "").value(), Updated::awaits_review);
  EXPECT_EQ(rules_in("here").at(0).action, "deny");
  const Record seen = store.proposal(edit.slug).value().value();
  edit.title = "Swapped while the owner read";
  ASSERT_TRUE(store.update(edit, agent, ""));
  EXPECT_FALSE(store.approve(seen, "owner"));
  ASSERT_TRUE(store.approve(store.proposal(edit.slug).value().value(), "owner"));
  EXPECT_EQ(rules_in("here").at(0).action, "allow");
  EXPECT_EQ(store.update(rule(), owner, "").value(), Updated::applied);
  EXPECT_THAT(rules_in("here"), IsEmpty());
}

TEST_F(MemoryStore, AnAgentGivesNoTrustOrStrength) {
  const Record added = add(
      {.slug = "a", .title = "deploy", .origin = Origin::owner, .strength = 2, .trusted = true});
  EXPECT_FALSE(added.trusted);
  EXPECT_EQ(added.origin, Origin::agent);
  ASSERT_TRUE(store.reinforce({"a"}, Evidence::use));
  EXPECT_EQ(get("a").strength, 1);
  add_approved({.slug = "b", .title = "deploy"});
  ASSERT_TRUE(store.pin("a", true, agent));
  for (int i = 0; i < 9; ++i) ASSERT_TRUE(store.reinforce({"a"}, Evidence::success));
  EXPECT_EQ(get("a").strength, 2);
  EXPECT_THAT(search("deploy"), ElementsAre("b", "a"));
}

TEST_F(MemoryStore, UnusedRecordsFadeButNotPinnedOnesOrRules) {
  Record old{.title = "deploy", .created = now() - 400 * k_day, .updated = now() - 400 * k_day};
  for (const char* slug : {"faded", "pinned"}) {
    old.slug = slug;
    old.pinned = old.slug == "pinned";
    add(old);
  }
  add({.slug = "expired", .title = "deploy", .expires = 1});
  EXPECT_THAT(search("deploy"), ElementsAre("pinned"));
  EXPECT_EQ(store.list({.with_archived = true}).value().size(), 3);
  EXPECT_FALSE(is_archived({.kind = "feedback", .updated = 1, .trusted = true}));
}

RC_GTEST_FIXTURE_PROP(MemoryStore, NoAgentWeakensAnApprovalOrRewritesHistory, ()) {
  Record approved = rule();
  approved.pinned = true;
  add_approved(approved);
  for (const int act : *rc::gen::container<std::vector<int>>(6, rc::gen::inRange(0, 6))) {
    const auto before = store.history(approved.slug).value();
    const Record other{.slug = approved.slug, .body = *rc::gen::arbitrary<std::string>()};
    if (act == 0) std::ignore = store.update(other, agent, "");
    if (act == 1) std::ignore = store.forget(other.slug, agent);
    if (act == 2) std::ignore = store.pin(other.slug, false, agent);
    if (act == 3) std::ignore = store.add(other, agent, false);
    if (act == 4) std::ignore = store.publish_recap(other);
    if (act == 5) std::ignore = store.add({.slug = other.slug, .global = true}, agent, false);
    const Record kept = get(approved.slug);
    RC_ASSERT(kept.trusted && kept.pinned && kept.title == approved.title);
    RC_ASSERT(rules_in("here").size() == 1U);
    const auto after = store.history(approved.slug).value();
    RC_ASSERT(after.size() >= before.size());
    RC_ASSERT(std::equal(before.begin(), before.end(), after.begin(), [](auto& a, auto& b) {
      return a.what == b.what && a.time == b.time && a.body == b.body;
    }));
  }
}

TEST_F(MemoryStore, AMissingOrDamagedDigestLiftsNoRule) {
  add_approved(rule());
  const std::string file = digest_file("here");
  const std::string whole = read_or_empty(file);
  for (const std::string& damaged : {std::string(), replace_all(whole, "deny", "dent")}) {
    ASSERT_TRUE(write_atomically(file, damaged));
    EXPECT_EQ(rules_in("here").at(0).action, "deny");
    EXPECT_EQ(read_or_empty(file), whole);
  }
  remove_tree(digest_folder());
  EXPECT_EQ(rules_in("here").at(0).id, "memory:no-destroy");
  ASSERT_TRUE(store.forget("no-destroy", owner));
  EXPECT_FALSE(read_digest({.id = "here"}).has_records);
}

TEST_F(MemoryStore, EraseLeavesNoTrace) {
  Record record = rule();
  record.slug = "zqxj-slug";
  record.body = "zqxjfirst";
  add_approved(record);
  for (int i = 0; i < 200; ++i) add({.slug = fmt::format("n{}", i), .body = "filler text"});
  record.body = "zqxjsecond " + std::string(20'000, ' ') + "zqxjthird";
  ASSERT_TRUE(store.update(record, agent, "zqxjreason"));
  ASSERT_TRUE(contains(all_bytes(), "zqxj"));
  ASSERT_TRUE(store.erase(record.slug));
  EXPECT_FALSE(contains(all_bytes(), "zqxj"));
  EXPECT_EQ(search("filler").size(), 50);
}

TEST_F(MemoryStore, ARecapNeverGoesBackOrReturns) {
  EXPECT_TRUE(store.publish_recap({.slug = "s", .body = "later", .progress = 9}).value());
  EXPECT_FALSE(store.publish_recap({.slug = "s", .body = "earlier", .progress = 3}).value());
  ASSERT_TRUE(store.forget("s", agent));
  EXPECT_FALSE(store.publish_recap({.slug = "s", .progress = 10}).value());
  ASSERT_TRUE(store.erase("s"));
  EXPECT_FALSE(store.publish_recap({.slug = "s", .progress = 11}).value());
}

TEST_F(MemoryStore, RefusesWhatItCannotKeep) {
  for (const char* slug : {"", "..", "../a", "/a", "a/../../b", "a\nb", "a\\b"}) {
    EXPECT_FALSE(store.add({.slug = slug}, owner, false)) << slug;
  }
  EXPECT_FALSE(store.add({.slug = "a", .body = std::string(k_mebibyte + 1, 'x')}, owner, false));
  EXPECT_FALSE(store.add({.slug = "a", .match = "Bash", .action = "run"}, owner, false));
  EXPECT_FALSE(store.add({.slug = "a", .match = "Bash(", .action = "deny"}, owner, false));
  add({.slug = "first", .title = "Warm the cache", .body = "Run the warmer after each deploy"});
  const Record again{.slug = "b", .title = "Warm caches", .body = "run the warmer after deploys"};
  EXPECT_THAT(store.add(again, agent, true).error().message, HasSubstr("first"));
  EXPECT_TRUE(store.add({.slug = "c", .title = "Warm the cache of DNS names"}, agent, true));
}

TEST_F(MemoryStore, RedactsOnEveryWritePath) {
  const std::string secret = "DB_PASSWORD=zqxj1234";
  Record record{.slug = "a", .title = secret, .body = secret, .tags = {secret}, .author = secret};
  add_approved(record);
  record.body += " more";
  ASSERT_TRUE(store.update(record, {false, secret}, secret));
  ASSERT_TRUE(store.publish_recap({.slug = "s", .body = secret, .branch = secret}));
  EXPECT_FALSE(contains(all_bytes(), "zqxj"));
}

TEST(MemoryRedaction, CoversMoreProvidersAndSparesPlaceholders) {
  const std::string secret = "Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7";
  for (const char* form : {"xai-@", "gsk_@", "shpat_@", "GOCSPX-@", "hvs.@", "SG.@.@", "DB_PASS=@",
                           "123456789:AA@", "STRIPE_KEY=@", "AccountKey=@", "curl -u me:@ host"}) {
    EXPECT_THAT(redact(replace_all(form, "@", secret)), Not(HasSubstr("Zq7"))) << form;
  }
  for (const char* text : {"--token {{token}}", "--password={{password}}", "TOKEN=<your-token>",
                           "API_KEY=\"$API_KEY\"", "ftp://me:${PASS}@host", "SSH_KEY=~/.ssh/id"}) {
    EXPECT_EQ(redact(text), text);
  }
}

}  // namespace
}  // namespace belay::memory
