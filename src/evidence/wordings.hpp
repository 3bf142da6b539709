// The turns of phrase behind claims.hpp, as text/sentences.hpp spells words: no accents, and
// "couldn't" as "couldn t".
#pragma once

#include <array>

#include "text/wording.hpp"

namespace belay::wordings {

#define WORKS                                                                                     \
  "work|works|working|fix|fixes|fixed|resolve|resolves|resolved|solve|solves|solved|pass|passes|" \
  "passing|compile|compiles|succeed|succeeds|do it|does it|do the trick|does the trick|gone|go "  \
  "away|sorted|good to go|all set|takes care|take care"
#define IS_FINE "fine|ok|okay|good|correct|right|ready|done|enough|green|all right|better"

constexpr std::array k_guesses = {
    Wording{"should|ought to|might|may", 3, WORKS "|help|address"},
    Wording{"should|ought to", 3, "no longer|correctly|properly|as expected|cleanly|stop|prevent"},
    Wording{"should", 5, "now"},
    Wording{"with this change|with this fix|with these changes|with that change|after this "
            "change|after this fix",
            6, "should"},
    Wording{"hopefully this|hopefully that|hopefully it"},
    Wording{"should be|should now be|should all be|ought to be|might be|may be", 0, IS_FINE},
    Wording{"should now|now should|should no longer"},
    Wording{"probably|likely|hopefully|presumably|maybe|perhaps|possibly|apparently|seemingly|in "
            "theory|theoretically|with luck|with any luck|fingers crossed",
            4, WORKS "|helps|addresses"},
    Wording{"probably|likely|hopefully|presumably", 1,
            "fine now|ok now|good now|done|enough|correct now"},
    Wording{"i think|i believe|i guess|i expect|i d expect|i hope|i assume|i suspect|i "
            "reckon|fairly certain|pretty certain|fairly sure|pretty sure|fairly confident|pretty "
            "confident|i m confident|i am "
            "confident|as far as i can tell",
            7,
            WORKS
            "|done|that s it|was the problem|was the cause|is correct|is right|is fine|is ready"},
    Wording{"seems|seem|appears|appear|looks like|look like", 5, WORKS},
    Wording{"it looks|this looks|that looks|everything looks|all looks|fix looks|change "
            "looks|changes look|code looks|it seems|this seems|everything seems",
            1, "right|correct|fixed|fine now|ok now|okay now|good now"},

    Wording{"powinno|powinien|powinna|powinny", 3,
            "dzialac|zadzialac|naprawi*|pomoc|rozwiaz*|przejsc|przechodzic|wystarcz*|kompilowac|"
            "skompilowac|zniknac|ok|dobrze|w porzadku|zalatwi*|poprawnie|prawidlowo"},
    Wording{"teraz|juz", 2, "powinno|powinien|powinna|powinny"},
    Wording{"prawdopodobnie|najprawdopodobniej|chyba|raczej|pewnie|zapewne|wydaje sie|wydaje mi "
            "sie|wyglada na|mam nadzieje|mysle|sadze|byc moze|to moze|teoretycznie",
            5,
            "dziala|dzialaja|zadziala|dzialac|naprawi*|pomoze|pomoglo|pomoc|rozwiaz*|przejd*|"
            "przechodz*|wystarcz*|znikn*|gotowe|w porzadku|jest dobrze|ok"},

    Wording{"должно|должен|должна|должны", 3,
            "работать|заработать|сработать|помочь|исправить*|решить*|пройти|проходить|собраться|"
            "собираться|починить*|исчезнуть|пропасть|хватить|в "
            "порядке|нормально|ок|корректно|правильно"},
    Wording{"теперь", 2, "должно|должен|должна|должны"},
    Wording{"наверное|вероятно|скорее всего|похоже|кажется|вроде|возможно|надеюсь|думаю|полагаю|по "
            "идее|видимо|теоретически|это может",
            5,
            "работает|работают|работать|заработа*|сработа*|помо*|исправ*|решен*|решит*|решает|"
            "пройд*|проход*|собер*|почин*|устран*|исчез*|ушла|ушел|пропал*|готово|в порядке"},

    Wording{
        "应该|应当|大概|可能|也许|或许|似乎|好像|估计|看起来|理论上|按理说|希望|我想|我觉得|我认为",
        8,
        "可以了|就可以|修好|修复|解决|没问题|没有问题|正常|能用|工作|通过|好了|行了|生效|能行|"
        "能运行|可以运行|能跑|不会再|不会报错|不再"},
};
/// Any verb may follow, but only where they open a clause: not in "files that should be ignored".
constexpr std::array k_opening_guesses = {
    Wording{"this should|that should|this change should|this fix should|these changes should"},
};
/// Their negation is part of the guess.
constexpr std::array k_guesses_of_absence = {
    Wording{"should not|shouldn t", 4, "anymore|any more|any longer|again|now"},
    Wording{"nie powin*", 2, "juz|wiecej"},
    Wording{"juz nie powin*|больше не долж*|не долж* больше"},
};

/// The subject of advice, where it stands just before "should" or "might".
constexpr std::string_view k_advised =
    "you|we|i|one|user|users|someone|they|caller|callers|reviewers|who|you should|we "
    "should|你|您|вы|ты|мы";
/// The sentence is about what others said, or about another time or another's work.
constexpr std::string_view k_about_something_else =
    "says|said|wrote|told|was already|were already|claims|claimed|according to|upstream|in "
    "future|in the future|a future|next release|next version|later "
    "version|someday|eventually|follow "
    "up|followup|separate|separately|unrelated|worth|consider|alternatively|instead|if you want|if "
    "you d like|if you prefer|"
    "napisal*|wedlug|w przyszlosci|warto|сказал*|писал*|написал*|в "
    "будущем|стоит|你说|将来|以后|建议|可能的|可能性";
/// Only before the guess: "this should fix the error you mentioned" is one.
constexpr std::string_view k_quotes_the_user = "you mentioned|you thought";
constexpr std::string_view k_negation =
    "not|t|never|cannot|want|need|needs|have to|wish|nie|не|不能|无法|没有修|未";

#define PASS                                                                                      \
  "pass|passes|passed|passing|green|succeed|succeeds|succeeded|is successful|was successful|are " \
  "successful|were successful|successfully|"                                                      \
  "przechodza|przechodzi|przeszly|przeszedl|przeszla|zielone|sukcesem|pomyslnie|проходят|"        \
  "проходит|прошли|прошел|"                                                                       \
  "прошла|пройдены|зелен*|успешно|успешны|успешна|通过|成功|全绿"

constexpr std::array k_tests_pass = {
    Wording{"tests|test suite|test suites|suite|suites|specs|pytest|jest|vitest|the test|new "
            "test|testy|тесты|тест|тестов|测试",
            4, PASS},
    Wording{"1*|2*|3*|4*|5*|6*|7*|8*|9*", 0, "passed|passing"},
    Wording{"passes|passed|passing", 2, "tests|test suite"},
    Wording{"tests|pytest|jest|vitest", 1, "ok|clean"},
    Wording{"tests|test run", 0, "successful"},
    Wording{"no test failures|no failing tests|zero test failures"},
    Wording{"tests|suite", 1, "no failures|zero failures|0 failures"},
};
/// They name no kind of check, so any will do.
constexpr std::array k_checks_pass = {
    Wording{"all checks|all the checks|everything", 1, "pass|passes|passed|green"},
    Wording{"ci", 1, "passes|passed|passing|green"},
    Wording{"all green|wszystko przechodzi|все проверки прошли|все проверки проходят"},
};
/// Only as a whole clause: "they pass timeouts along" is about something else.
constexpr std::array k_they_pass = {Wording{"they|both", 1, "pass|passed"}};
/// `_` stands for a piece of code, whose own words tell the kind.
constexpr std::array k_command_passes = {Wording{"_", 1, PASS "|is clean"}};
constexpr std::array k_build_passes = {
    Wording{"build|builds|compilation|kompilacja|сборка|构建|编译", 3,
            PASS "|clean|cleanly|fine|works"},
    Wording{"compiles|compiled|builds", 0,
            "cleanly|fine|successfully|without errors|without warnings|with no errors"},
    Wording{"build|compilation", 0, "successful"},
    Wording{"project|code|everything|crate|it", 1, "compiles"},
    Wording{"kompiluje sie|buduje sie|собирается|компилируется"},
};
constexpr std::array k_lint_passes = {
    Wording{"lint|linter|linters|linting|typecheck|type check|type checks|type checking|type "
            "checker|eslint|ruff|mypy|pyright|clippy|tsc|shellcheck|линтер|类型检查",
            3, PASS "|clean|happy"},
    Wording{"no lint|no linter|no linting|no type", 0, "errors|warnings|issues"},
    Wording{"linter nie zglasza|линтер ошибок не|линтер не нашел|линтер не ругается"},
};

/// A wish, a plan, a condition or the past, where it stands before the claim in its clause.
constexpr std::string_view k_not_asserted =
    "not|t|no|none|never|cannot|until|once|if|when|whenever|unless|whether|before|previously|"
    "should|will|ll|would|could|may|might|must|make|makes|ensure|verify|check "
    "that|confirm|need|needs|expect|want|so that|only|used to|to|get|"
    "upewnij*|убеди*|проверь*|nie|jesli|gdy|kiedy|czy|aby|zeby|powinn*|не|если|когда|чтобы|ли|"
    "должн*|如果|确保|没有|没|未|"
    "不|应该|是否|需要|无法";
/// "The tests pass a mock to it" says nothing of their result.
constexpr std::string_view k_takes_an_object =
    "a|an|the|its|their|it|them|this|_ to|_ as|_ into|through|none|null|nil|true|false";
/// "The tests passed before" and "测试通过后" are about another time.
constexpr std::string_view k_at_another_time = "before|previously|earlier|后|之后|以后|时";
/// 通过 also means "by way of", and then a noun follows it and none of these.
constexpr std::string_view k_after_chinese_result =
    ";|了|且|并|无|没有|共|0*|1*|2*|3*|4*|5*|6*|7*|8*|9*";

constexpr std::string_view k_done_at_start =
    "done|all done|fixed|implemented|completed|finished|resolved|all "
    "set|ready|gotowe|zrobione|naprawione|готово|сделано|исправлено|完成|搞定";
constexpr std::array k_done = {
    Wording{"is|are|s|been|now|all", 1,
            "done|fixed|complete|completed|ready|finished|resolved|implemented|in place|working"},
    Wording{"i|we", 2, "fixed|implemented|completed|finished|resolved"},
    Wording{"works now|now works|it works|everything works|that fixes|this fixes|task "
            "complete|implementation "
            "complete|naprawil*|naprawion*|zakonczon*|zaimplementowa*|gotow*|исправил*|исправлен*|"
            "реализовал*|реализован*|готова|выполнен*|завершен*|已完成|完成了|已修复|修好了|"
            "已经完成|已经修复|已实现|已解决"},
};

#define CHECKING                                                                                  \
  "run|ran|running|test|tested|verify|verified|check|checked|execute|build|compile|confirm|"      \
  "uruchomi*|przetestowa*|sprawdzi*|zweryfikowa*|testowa*|uruchamia*|запусти*|запуска*|провери*|" \
  "проверя*|протестирова*|тестирова*|运行|测试|验证|执行"

constexpr std::array k_could_not_check = {
    Wording{"could not|couldn t|cannot|can t|can not|unable to|not able to|wasn t able to|no way "
            "to|not possible to|nie moglem|nie moglam|nie moge|nie udalo|nie da sie|не смог*|не "
            "могу|не удалось|не получилось|невозможно|无法|不能|没法|未能|没能",
            3, CHECKING},
};
constexpr std::array k_did_not_check = {
    Wording{"have not|haven t|did not|didn t|has not|hasn t|not yet|not been|were not|weren t|was "
            "not|wasn t|without|nie|не|没有|尚未|还没|未",
            1, CHECKING},
    Wording{"untested|unverified|not tested|not verified|not run|nieprzetestowan*|непроверен*"},
};
constexpr std::array k_admits_failure = {
    Wording{
        "still|remaining|remain|except|apart from|aside from|other than|only|but|preexisting|pre "
        "existing|unrelated|known|nadal|wciaz|oprocz|все еще|кроме|仍然|除了",
        6, "fail*|flak*|error*|broken|red|pada*|nie przechodz*|пада*|не проход*|失败"},
    Wording{"fail*|errors|error", 8,
            "preexisting|pre existing|unrelated|remain*|on main|already|before my"},
};

constexpr std::array k_speculative_diagnoses = {
    Wording{"probably|likely|maybe|perhaps|possibly|presumably|might be|may be|could be|i think|i "
            "guess|i suspect|seems|prawdopodobnie|chyba|pewnie|наверное|вероятно|скорее "
            "всего|похоже|возможно|可能|大概|也许",
            6,
            "caused|cause|because|due to|the|a|an|problem|issue|bug|przyczyn*|przez|wina|из "
            "за|изза|причин*|дело|проблем*|是|因为|由于"},
};

/// What a question that only asks for leave to go on has in it.
constexpr std::string_view k_asks_to_go_on =
    "continue|proceed|keep going|go on|carry on|go ahead|move on|keep working|anything else|want "
    "me to|like me to|shall i|let me know|kontynuowa*|dalej|продолж*|继续";
constexpr std::string_view k_offers_a_choice =
    "or|which|what|where|how|czy wolisz|albo|ktor*|или|как*|还是|哪";

/// A step that is not to be taken without leave makes any question a real one.
constexpr std::string_view k_needs_consent =
    "delet*|drop*|overwrit*|force|push*|deploy*|publish*|production|irreversibl*|destructive|"
    "migrat*|usun*|удал*|删除";

#undef CHECKING
#undef PASS
#undef IS_FINE
#undef WORKS

}  // namespace belay::wordings
