#include "support.hpp"
#include "text/phrase_finder.hpp"
#include "text/prose.hpp"

namespace belay {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST(PhraseFinder, MatchesAcrossCaseInflectionAndSpelling) {
  for (const auto& [keyword, text] : Pairs{{"crash", "It CRASHES"},
                                           {"deploy", "the deployment"},
                                           {"stack trace", "two Stack-Traces"},
                                           {"stack trace", "printStackTrace()"},
                                           {"login", "src/auth/login_form.py"},
                                           {"github", "on GitHub"},
                                           {"GitHub", "on github"},
                                           {"api", "the APIs"},
                                           {"server", "HTTPServer"},
                                           {"c++", "in C++20"},
                                           {"e-mail", "an email"},
                                           {"ошибка", "Исправь ОШИБКУ"},
                                           {"ошибка", "много ошибок"},
                                           {"деплой", "после деплоя"},
                                           {"отчёт", "в отчете"},
                                           {"документация", "обнови документацию"},
                                           {"błąd", "napraw błędy"},
                                           {"błąd", "w tym błędzie"},
                                           {"blad", "BŁĘDÓW"},
                                           {"dokumentacja", "popraw dokumentacji"},
                                           {"test", "dodaj kilka testów"},
                                           {"wdrożenie", "po wdrozeniu"},
                                           {"serwer", "na serwerze"},
                                           {"poprawka", "lista poprawek w nim"},
                                           {"awaria", "przyczyna tej awarii"},
                                           {"baza danych", "w bazie danych"},
                                           {"文档", "请更新文档和教程"},
                                           {"数据库", "迁移数据库结构"},
                                           {"api", "更新API文档"}}) {
    EXPECT_FALSE(PhraseFinder(text).find(keyword).empty()) << keyword << " in " << text;
  }
}

TEST(PhraseFinder, MatchesWholeWordsOnly) {
  for (const auto& [keyword, text] : Pairs{{"bug", "debug the bugle"},
                                           {"plan", "the plane is late"},
                                           {"data", "what is the date"},
                                           {"stack trace", "trace the stack"},
                                           {"c++", "plan c"},
                                           {"文档", "文件档案"},
                                           {"", "text"},
                                           {"?", "?"}}) {
    EXPECT_TRUE(PhraseFinder(text).find(keyword).empty()) << keyword << " in " << text;
  }
}

RC_GTEST_PROP(PhraseFinder, AnyBytesWithAWordContainThemselves, (const std::string& text)) {
  const PhraseFinder finder(text);
  RC_ASSERT(finder.find(text).empty() == finder.analysis().terms.empty());
}

RC_GTEST_PROP(OwnWords, FencedAndPastedTextNeverComesThrough, (const std::string& noise)) {
  const std::string inside = replace_all(noise, "`", "") + " secret";
  RC_ASSERT(own_words("Why?\n```\n" + inside + "\n```\nTell me", 2000) == "Why?\nTell me");
  RC_ASSERT(own_words("<pasted_content id=\"1\">" + inside + "</pasted_content id=\"1\"> Why?",
                      2000) == "Why?");
  RC_ASSERT(own_words(noise, 20).size() <= 40U);
}

}  // namespace
}  // namespace belay
