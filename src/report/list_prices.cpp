#include "report/list_prices.hpp"

#include <array>

#include "util/strings.hpp"

namespace belay {
namespace {

constexpr LongContextSurcharge k_above_100k{100'000, 5, 5};
constexpr LongContextSurcharge k_above_200k{200'000, 2, 1.5};
constexpr LongContextSurcharge k_above_272k{272'000, 2, 1.5};

// An alias of Claude Code, such as "opus", is listed with the model that it resolves to today.
constexpr auto k_list_prices = std::to_array<ListPrice>({
    {"claude-fable-5-2 claude-mythos-5-2 fable", 8, 40, 0.2, {.fast = 2}},
    {"claude-fable-5-1 claude-mythos-5-1", 10, 50, 0.25},
    {"claude-fable-5 claude-mythos-5 claude-mythos-preview", 10, 50, 1},
    // The multiplier of claude-opus-5-6 is the one that Claude Code's own cost figure applies.
    {"claude-opus-5-6 claude-opus-5-5 opus", 4, 20, 0.2, {.fast = 2}},
    {"claude-opus-5", 5, 25, 0.5, {.fast = 2}},
    {"claude-opus-4-8 claude-opus-4-7 claude-opus-4-6 claude-opus-4-5", 5, 25, 0.5},
    {"claude-opus-4-1 claude-opus-4 claude-3-opus", 15, 75, 1.5},
    {"claude-sonnet-5-6 claude-sonnet-5-5 sonnet", 2, 10, 0.1},
    {"claude-sonnet-5", 2, 10, 0.2},
    {"claude-sonnet-4-6 claude-sonnet-4-5 claude-3-7-sonnet claude-3-5-sonnet", 3, 15, 0.3},
    {"claude-sonnet-4", 3, 15, 0.3, {}, k_above_200k},
    {"claude-haiku-5-5 haiku", 0.1, 0.5, 0.01, {}, k_above_100k},
    {"claude-haiku-4-5", 1, 5, 0.1},
    {"claude-3-5-haiku", 0.8, 4, 0.08},

    {"gpt-6.3-astra", 8, 40, 0.4, {.fast = 2}, k_above_272k},
    {"gpt-6.2-astra", 8, 40, 0.4, {.fast = 2, .ultrafast = 3}, k_above_272k},
    {"gpt-6.2-sol", 2, 10, 0.1, {.fast = 2, .ultrafast = 3}, k_above_272k},
    {"gpt-6.1-sol", 2, 10, 0.1, {.fast = 2, .flex = 0.5, .ultrafast = 6}, k_above_272k},
    {"gpt-6.1-terra", 1, 5, 0.05, {.fast = 2, .flex = 0.5}, k_above_272k},
    {"gpt-6-astra", 10, 50, 1, {.fast = 2, .flex = 0.5, .ultrafast = 6}, k_above_272k},
    {"gpt-6-sol", 2, 10, 0.2, {.fast = 2, .flex = 0.5}, k_above_272k},
    {"gpt-6-luna", 0.1, 0.5, 0.01, {.fast = 2, .flex = 0.5}, k_above_272k},
    {"gpt-5.6-sol gpt-5.6", 5, 30, 0.5, {.fast = 2, .flex = 0.5}, k_above_272k},
    {"gpt-5.6-terra", 2, 12, 0.2, {.fast = 2, .flex = 0.5}, k_above_272k},
    {"gpt-5.6-luna", 0.2, 1.2, 0.02, {.fast = 2, .flex = 0.5}, k_above_272k},
    {"gpt-5.5", 5, 30, 0.5, {.fast = 2.5, .flex = 0.5}, k_above_272k},
    {"gpt-5.4", 2.5, 15, 0.25, {.fast = 2, .flex = 0.5}, k_above_272k},
    {"gpt-5.4-mini", 0.75, 4.5, 0.075, {.fast = 2, .flex = 0.5}},
    {"gpt-5.4-nano", 0.2, 1.25, 0.02, {.flex = 0.5}},
    {"gpt-5.3-codex", 1.75, 14, 0.175, {.fast = 2}},
    {"gpt-5.2", 1.75, 14, 0.175, {.fast = 2, .flex = 0.5}},
    {"gpt-5.2-codex", 1.75, 14, 0.175},
    {"gpt-5.1 gpt-5", 1.25, 10, 0.125, {.fast = 2, .flex = 0.5}},
    {"gpt-5.1-codex gpt-5.1-codex-max gpt-5-codex", 1.25, 10, 0.125},
    {"gpt-5.1-codex-mini", 0.25, 2, 0.025},
    {"gpt-5-mini", 0.25, 2, 0.025, {.fast = 1.8, .flex = 0.5}},
    {"gpt-5-nano", 0.05, 0.4, 0.005, {.flex = 0.5}},
    {"gpt-4.1", 2, 8, 0.5, {.fast = 1.75}},
    {"o3", 2, 8, 0.5, {.fast = 1.75, .flex = 0.5}},
    {"o4-mini", 1.1, 4.4, 0.275, {.flex = 0.5}},
});

}  // namespace

const ListPrice* find_list_price(std::string_view model) {
  const std::string dashed = replace_all(model, ".", "-");
  for (const ListPrice& price : k_list_prices) {
    if (is_listed(dashed, replace_all(price.models, ".", "-"))) return &price;
  }
  return nullptr;
}

}  // namespace belay
