#include "text/model/tokeniser_json.hpp"

#include <nlohmann/json.hpp>

#include "text/model/tokeniser.hpp"
#include "text/model/trie.hpp"
#include "text/model/whole_number.hpp"

namespace belay {
namespace {

using nlohmann::json;
using Entries = std::map<std::string, TrieValue>;

/// Building and reading the trie take a step for each byte.
constexpr std::size_t k_longest_token = 1024;
constexpr int k_deepest_sequence = 16;

auto unsupported(std::string_view what, const json& part) {
  return fail("belay does not support its {} {}", what,
              part.is_primitive() ? shorten(part.dump(), 80) : "of this shape");
}

std::string from_base64(std::string_view text) {
  constexpr std::string_view k_digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t bits = 0;
  int count = 0;
  for (const char digit : text.substr(0, text.find('='))) {
    bits = bits << 6 | (k_digits.find(digit) & 63);
    if (count += 6; count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

bool is_on(const json& part, const char* key, bool usually) {
  const auto found = part.find(key);
  return found == part.end() || found->is_null() ? usually : found->get<bool>();
}

Result<> pack_replacement(std::string& steps, const json& part) {
  const json& pattern = part.at("pattern");
  const std::string to = part.at("content");
  if (pattern.contains("String")) {
    pack_step(steps, {StepKind::replace, pattern["String"].get<std::string>(), to});
    return {};
  }
  const json& regex = pattern.at("Regex");
  if (regex != " {2,}" && regex != "\\s+") return unsupported("pattern", regex);
  pack_step(steps, {regex == "\\s+" ? StepKind::squeeze_white : StepKind::squeeze_spaces, "", to});
  return {};
}

Result<> pack_metaspace(std::string& steps, const json& part) {
  const std::string mark = part.at("replacement");
  const std::string scheme =
      part.value("prepend_scheme", is_on(part, "add_prefix_space", true) ? "always" : "never");
  if (!is_listed(scheme, "always never")) return unsupported("prepend_scheme", scheme);
  pack_step(steps, {StepKind::replace, " ", mark});
  if (scheme == "always") pack_step(steps, {StepKind::ensure_prefix, "", mark});
  if (is_on(part, "split", true)) pack_step(steps, {StepKind::split_before, mark, ""});
  return {};
}

/// Takes a normaliser or a pre-tokeniser: their types have different names.
Result<> pack_steps(std::string& steps, const json& part, int depth = 0) {
  using enum StepKind;
  const std::map<std::string, std::vector<StepKind>> plain = {
      {"Lowercase", {lower_case}},
      {"NFC", {nfc}},
      {"NFD", {nfd}},
      {"NFKC", {nfkc}},
      {"NFKD", {nfkd}},
      {"StripAccents", {drop_marks}},
      {"WhitespaceSplit", {split_at_white}},
      {"Whitespace", {split_at_white, split_words}},
      {"BertPreTokenizer", {split_at_white, isolate_punctuation}}};
  const auto add_if = [&](bool is_wanted, StepKind kind) {
    if (is_wanted) pack_step(steps, {kind, "", ""});
  };
  if (part.is_null()) return {};
  const std::string type = part.at("type");
  if (type == "Replace") return pack_replacement(steps, part);
  if (type == "Metaspace") return pack_metaspace(steps, part);
  if (plain.contains(type)) {
    for (const StepKind kind : plain.at(type)) add_if(true, kind);
  } else if (type == "Sequence" && depth < k_deepest_sequence) {
    for (const json& inner :
         part.at(part.contains("normalizers") ? "normalizers" : "pretokenizers")) {
      if (auto packed = pack_steps(steps, inner, depth + 1); !packed) return packed;
    }
  } else if (type == "Precompiled") {
    pack_step(steps,
              {charsmap, from_base64(part.at("precompiled_charsmap").get<std::string>()), ""});
  } else if (type == "Prepend") {
    pack_step(steps, {prepend, "", part.at("prepend").get<std::string>()});
  } else if (type == "Strip") {
    add_if(is_on(part, "strip_left", true), strip_left);
    add_if(is_on(part, "strip_right", true), strip_right);
  } else if (type == "BertNormalizer") {
    const bool lowers = is_on(part, "lowercase", true);
    add_if(is_on(part, "clean_text", true), drop_controls);
    add_if(is_on(part, "handle_chinese_chars", true), space_ideographs);
    add_if(is_on(part, "strip_accents", lowers), nfd);
    add_if(is_on(part, "strip_accents", lowers), drop_accents);
    add_if(lowers, lower_case);
  } else if (type == "Punctuation" && part.value("behavior", "Isolated") == "Isolated") {
    add_if(true, isolate_punctuation);
  } else {
    return unsupported("step", type);
  }
  return {};
}

Result<Entries> read_vocabulary(const json& model, TokeniserSettings& settings) {
  const json& listed = model.at("vocab");
  // Old files name no type.
  const std::string type = model.value("type", model.contains("merges") ? "BPE"
                                               : listed.is_array()      ? "Unigram"
                                                                        : "WordPiece");
  if (!is_listed(type, "Unigram WordPiece")) return unsupported("kind of tokenizer,", type);
  if (is_on(model, "byte_fallback", false)) return unsupported("setting", "byte_fallback");
  Entries entries;
  if (type == "WordPiece") {
    for (const auto& [text, token] : listed.items()) {
      entries[text] = {whole_number<std::uint32_t>(token)};
    }
    settings.unknown_token = listed.at(model.at("unk_token").get<std::string>());
    settings.longest_word =
        whole_number<std::uint32_t>(model.value("max_input_chars_per_word", json(100U)));
    return entries;
  }
  std::uint32_t token = 0;
  for (const json& row : listed) {
    const float score = row.at(1);
    entries[row.at(0).get<std::string>()] = {token++, score};
    settings.lowest_score = std::min(settings.lowest_score, score);
  }
  settings.is_unigram = 1;
  if (!model.at("unk_id").is_null()) {
    settings.unknown_token = whole_number<std::uint32_t>(model["unk_id"]);
  }
  return entries;
}

std::uint32_t manners_of(const json& added) {
  return (is_on(added, "single_word", false) ? k_whole_word_only : 0) |
         (is_on(added, "lstrip", false) ? k_takes_left_white : 0) |
         (is_on(added, "rstrip", false) ? k_takes_right_white : 0);
}

Result<PackedTokeniser> pack_parsed(json& file, std::uint32_t max_tokens) {
  TokeniserSettings settings{.max_tokens = max_tokens};
  const auto vocabulary = read_vocabulary(file.at("model"), settings);
  if (!vocabulary) return pass_on(vocabulary);
  std::string normaliser;
  std::string pre_tokeniser;
  if (auto packed = pack_steps(normaliser, file["normalizer"]); !packed) return pass_on(packed);
  if (auto packed = pack_steps(pre_tokeniser, file["pre_tokenizer"]); !packed)
    return pass_on(packed);

  Entries all = *vocabulary;
  Entries added[2];
  for (const json& entry : file["added_tokens"]) {
    std::string text = entry.at("content");
    const std::uint32_t token =
        all.try_emplace(text, TrieValue{whole_number<std::uint32_t>(entry.at("id"))})
            .first->second.token;
    const bool is_normalised = is_on(entry, "normalized", false);
    if (is_normalised) text = normalise(unpack_steps(normaliser), text);
    added[is_normalised ? 1 : 0][text] = {token | manners_of(entry)};
  }
  PackedTokeniser packed;
  std::vector<std::size_t> lengths;
  for (const auto& [text, value] : all) {
    if (text.size() > k_longest_token) return unsupported("token", text);
    lengths.push_back(count_characters(text));
    packed.tokens = std::max(packed.tokens, std::size_t{value.token} + 1);
  }
  if (lengths.empty()) return fail("it has no tokens");
  std::sort(lengths.begin(), lengths.end());
  const std::size_t median = (lengths[(lengths.size() - 1) / 2] + lengths[lengths.size() / 2]) / 2;
  settings.max_characters = static_cast<std::uint32_t>(median * max_tokens);

  pack(packed.bytes, settings);
  for (const std::string& part :
       {file["model"].value("continuing_subword_prefix", "##"), pack_trie(added[0]),
        pack_trie(added[1]), pre_tokeniser, normaliser, pack_trie(*vocabulary)}) {
    pack_text(packed.bytes, part);
  }
  return packed;
}

}  // namespace

Result<PackedTokeniser> pack_tokeniser(std::string_view text, std::uint32_t max_tokens) {
  try {
    json file = json::parse(text);
    return pack_parsed(file, max_tokens);
  } catch (const std::exception& error) {
    return fail("it is not a tokenizer: {}", shorten(error.what(), 200));
  }
}

}  // namespace belay
