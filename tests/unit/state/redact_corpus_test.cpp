// Runs `redact` on the model-labelled cases in tests/fixtures/redaction, one case on each line.
//
// In a case, «» encloses a secret, ⏎ is a line break, and ¤ with an alphabet letter and a count
// expands to random characters: `¤h32` gives 32 hexadecimal digits. A `;` after the count is
// dropped.
#include <map>
#include <random>

#include "state/credential_name.hpp"
#include "state/redact.hpp"
#include "state/secret_detectors.hpp"
#include "support.hpp"
#include "util/clock.hpp"

namespace belay {
namespace {

constexpr auto npos = std::string::npos;

std::string expand_case(std::string_view line, std::mt19937& generator) {
  const std::string digits = "0123456789";
  const std::string lowercase = "abcdefghijklmnopqrstuvwxyz";
  const std::string uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const std::map<char, std::string> alphabets = {{'d', digits},
                                                 {'h', digits + "abcdef"},
                                                 {'l', digits + lowercase},
                                                 {'u', digits + uppercase},
                                                 {'b', digits + lowercase + uppercase},
                                                 {'s', digits + lowercase + uppercase + "+/"}};
  constexpr std::string_view k_marker = "¤";
  std::string text;
  for (auto at = line.find(k_marker); at != npos; at = line.find(k_marker)) {
    text += line.substr(0, at);
    const std::string& alphabet = alphabets.at(line[at + k_marker.size()]);
    line.remove_prefix(at + k_marker.size() + 1);
    const std::string_view count = take_while(line, is_digit);
    for (auto i = *to_integer(count); i > 0; --i) text += alphabet[generator() % alphabet.size()];
    line.remove_prefix(count.size());
    if (line.starts_with(';')) line.remove_prefix(1);
  }
  return replace_all(text.append(line), "⏎", "\n");
}

Strings load_cases(const std::string& name, unsigned seed) {
  std::mt19937 generator(seed);
  const std::string file = read_or_empty("tests/fixtures/redaction/" + name);
  Strings cases;
  for (const std::string_view line : split_lines(file))
    cases.push_back(expand_case(line, generator));
  EXPECT_GT(cases.size(), 300U);
  return cases;
}

std::string remove_markers(std::string_view text) {
  return replace_all(replace_all(text, "«", ""), "»", "");
}

bool leaks_secret(std::string_view marked) {
  const std::string redacted = redact(remove_markers(marked));
  for (auto start = marked.find("«"); start != npos; start = marked.find("«", start)) {
    start += std::string_view("«").size();
    const std::string_view secret = marked.substr(start, marked.find("»", start) - start);
    if (contains(redacted, secret.size() > 12 ? tail_of(secret, 8) : secret)) return true;
  }
  return false;
}

TEST(RedactCorpus, RemovesEverySecret) {
  for (const unsigned seed : {1U, 2U, 3U}) {
    for (const std::string& marked : load_cases("secrets.txt", seed))
      EXPECT_FALSE(leaks_secret(marked)) << marked;
  }
}

TEST(RedactCorpus, KeepsEveryOrdinaryLine) {
  for (const unsigned seed : {1U, 2U, 3U}) {
    for (const std::string& text : load_cases("ordinary.txt", seed)) EXPECT_EQ(redact(text), text);
  }
}

TEST(RedactCorpus, IsIdempotentOnSplicedCases) {
  Strings cases = load_cases("secrets.txt", 4);
  for (std::string& text : load_cases("ordinary.txt", 4)) cases.push_back(std::move(text));
  std::mt19937 generator(4);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (int part = 0; part < 3; ++part) {
      const std::string source = remove_markers(cases[generator() % cases.size()]);
      text += source.substr(generator() % 2 * (generator() % source.size()), 1 + generator() % 80);
      text += std::string_view(" \n,=").substr(generator() % 5, 1);
    }
    const std::string redacted = redact(text);
    ASSERT_EQ(redact(redacted), redacted) << text;
    ASSERT_EQ(count_secrets(text) == 0, redacted == text) << text;
  }
}

TEST(Redact, RemovesAValueOfAnyLength) {
  std::mt19937 generator(5);
  for (const char* size : {"240", "250", "256", "260", "5000"}) {
    const std::string value = expand_case(std::string("¤l") + size, generator);
    EXPECT_EQ(redact("DB_PASS=" + value + " make"), "DB_PASS=[redacted] make");
    EXPECT_EQ(redact(R"({"token": ")" + value + "\"}"), R"({"token": "[redacted]"})");
  }
}

TEST(Redact, KeepsSlugsThatStartLikeAVendorToken) {
  for (const char* slug : {"key-mgmt-gcp-kms-hsm", "key-rotation-2024010112", "sk-learn-pipelines",
                           "api-token-refresh-9f8e7d6c", "secret_scanning_2024"})
    EXPECT_EQ(redact(slug), slug);
}

TEST(Redact, CountsEachSecretOnce) {
  EXPECT_EQ(count_secrets("TOKEN=ghp_a1b2a1b2a1b2a1b2a1b2 mysql -u me -phunter2"), 2U);
  EXPECT_EQ(count_secrets("TOKEN=[redacted] make"), 0U);
}

// A quadratic scan of these inputs would take minutes.
TEST(Redact, TakesLinearTimeOnRepeatedCues) {
  for (const std::string_view unit : {"password=", "key ", "://a:", "-----BEGIN A-----", "-p a ",
                                      "login(", "Private-Lines: ", "a,password\n"}) {
    std::string text;
    while (text.size() < 40'000) text += unit;
    const Stopwatch stopwatch;
    EXPECT_FALSE(redact(text).empty());
    EXPECT_LT(stopwatch.milliseconds(), 20'000) << unit;
  }
}

RC_GTEST_PROP(Redact, AcceptsAnyBytesAfterACue, (const std::string& bytes)) {
  const std::string cue =
      *rc::gen::elementOf(Strings{"", "password: ", "token=\"", "-u a -p ", "x://a:", "login("});
  const std::string redacted = redact(cue + bytes);
  RC_ASSERT(redact(redacted) == redacted);
}

}  // namespace
}  // namespace belay
