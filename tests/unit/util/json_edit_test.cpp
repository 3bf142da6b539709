#include "util/json_edit.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "util/strings.hpp"

namespace belay {
namespace {

JsonEditor editor(std::string text) {
  return JsonEditor::parse(std::move(text)).value();
}

std::string with_list(std::string text) {
  JsonEditor file = editor(std::move(text));
  file.set(file.root(), "b", "[1]");
  return file.text();
}

std::string error_of(std::string text) {
  const auto file = JsonEditor::parse(std::move(text));
  return file ? "" : file.error().message;
}

std::string any_space() {
  return *rc::gen::element<std::string>("", "", " ", "\n", "\n  ", "\r\n\t", " \n\n    ");
}

std::string any_value(int depth);

std::string any_container(bool is_object, int depth) {
  std::string inside;
  for (int left = *rc::gen::element(0, 1, 2, 3); left > 0; --left) {
    std::string element = any_space();
    if (is_object) element += fmt::format("\"k{}\"", left) + any_space() + ":" + any_space();
    append_part(inside, element + any_value(depth - 1) + any_space(), ",");
  }
  return is_object ? "{" + inside + "}" : "[" + inside + "]";
}

std::string any_value(int depth) {
  if (depth > 0 && *rc::gen::arbitrary<bool>()) {
    return any_container(*rc::gen::arbitrary<bool>(), depth);
  }
  return *rc::gen::element<std::string>("1.50", "null", R"("a\"],}")", R"("\\")", "\"żółć\"");
}

std::string any_document() {
  const auto bom = *rc::gen::element<std::string>("", "\xEF\xBB\xBF");
  return bom + any_space() + "{\"o\":" + any_container(true, 3) + "," + any_space() +
         "\"a\":" + any_container(false, 3) + any_space() + "}" + any_space();
}

TEST(JsonEdit, AMemberTakesOnTheLayoutAroundIt) {
  EXPECT_EQ(with_list("{\n    \"a\": 1\n}"), "{\n    \"a\": 1,\n    \"b\": [\n        1\n    ]\n}");
  EXPECT_EQ(with_list("{\r\n\t\"a\": 1\r\n}\r\n"),
            "{\r\n\t\"a\": 1,\r\n\t\"b\": [\r\n\t\t1\r\n\t]\r\n}\r\n");
  EXPECT_EQ(with_list(R"({"a":1})"), R"({"a":1,"b":[1]})");
  EXPECT_EQ(with_list(""), "{\n  \"b\": [\n    1\n  ]\n}\n");
}

TEST(JsonEdit, SetReplacesTheMemberThatCounts) {
  EXPECT_EQ(with_list(R"({"b":0, "b": null ,"c":2})"), R"({"b":0, "b": [1] ,"c":2})");
}

TEST(JsonEdit, AnErrorHasItsLineAndColumnAndQuotesNothing) {
  EXPECT_THAT(error_of("{\n  \"ż\": 1,}"),
              testing::StartsWith("line 2, column 10: not strict JSON"));
  EXPECT_THAT(error_of("{\"key\": \"hunter2\n}"), testing::Not(testing::HasSubstr("hunter2")));
  EXPECT_THAT(error_of(std::string("{}\0x", 4)), testing::StartsWith("line 1, column 3"));
  EXPECT_THAT(error_of("{\"a\":" + std::string(600, '[')), testing::HasSubstr("deep"));
}

RC_GTEST_PROP(JsonEdit, AddingThenRemovingRestoresTheBytes, ()) {
  const std::string original = any_document();
  const std::string value = any_value(2);
  JsonEditor file = editor(original);
  file.set(file.root()["o"], "new", value);
  file.append(file.root()["a"], value);
  RC_ASSERT(error_of(file.text()).empty());
  RC_ASSERT(file.text() != original);

  file.remove(file.root()["o"], file.root()["o"]["new"]);
  file.remove(file.root()["a"], file.root()["a"].items().back());
  RC_ASSERT(file.text() == original);
}

RC_GTEST_PROP(JsonEdit, RemovingAnItemLeavesTheOthersAsWritten, ()) {
  JsonEditor file = editor(any_document());
  const auto items = [&] {
    Strings texts;
    for (const JsonView item : file.root()["a"].items()) texts.emplace_back(item.raw());
    return texts;
  };
  if (items().empty()) file.append(file.root()["a"], "1");
  Strings expected = items();
  const int index = *rc::gen::inRange(0, static_cast<int>(expected.size()));
  expected.erase(expected.begin() + index);

  file.remove(file.root()["a"], file.root()["a"].items()[index]);
  RC_ASSERT(error_of(file.text()).empty());
  RC_ASSERT(items() == expected);
}

}  // namespace
}  // namespace belay
