#include "hosts/usage.hpp"

#include "hosts/codex/codex.hpp"
#include "hosts/codex/rollout.hpp"
#include "hosts/transcript_lines.hpp"
#include "util/json_view.hpp"
#include "util/paths.hpp"

namespace belay::codex {
namespace {

/// Codex counts the cached tokens inside the input.
Tokens tokens_of(const JsonObject& usage) {
  const auto count = [&](const char* key) {
    return std::clamp<std::int64_t>(usage[key].integer().value_or(0), 0, INT64_MAX >> 16);
  };
  const std::int64_t read = count("cached_input_tokens");
  const std::int64_t written = count("cache_write_input_tokens");
  return {std::max<std::int64_t>(0, count("input_tokens") - read - written), count("output_tokens"),
          read, written};
}

ServiceTier parse_tier(JsonView name) {
  if (!name.exists() || is_listed(name.text(), "default auto standard"))
    return ServiceTier::standard;
  if (name.is("priority") || name.is("fast")) return ServiceTier::fast;
  if (name.is("flex")) return ServiceTier::flex;
  return name.is("ultrafast") ? ServiceTier::ultrafast : ServiceTier::unknown;
}

class UsageRows {
 public:
  explicit UsageRows(const std::string& path) { source_.session = log_.thread = name_of(path); }

  void read(std::optional<std::string_view> line) {
    if (line && !may_be_of_type(*line, wanted_)) return;
    const JsonObject row(line.value_or(""));
    if (row.fault() != JsonFault::none) {
      ++log_.skipped_lines;
      return;
    }
    const JsonObject payload = row["payload"].object();
    const Time time = parse_time(row["timestamp"].text()).value_or(0);
    // A fork's copy of its parent brings a second one.
    if (row["type"].is("session_meta") && !std::exchange(has_meta_, true)) read_meta(payload, time);
    if (row["type"].is("turn_context")) {
      source_.model = payload["model"].text();
      if (payload["cwd"].exists()) source_.folder = payload["cwd"].text();
    }
    if (payload["type"].is("thread_settings_applied"))
      source_.tier = parse_tier(payload["thread_settings"]["service_tier"]);
    if (payload["type"].is("token_count")) read_count(payload["info"].object(), time);
  }

  UsageLog finish() { return std::move(log_); }

 private:
  void read_meta(const JsonObject& meta, Time time) {
    if (meta["id"].exists()) source_.session = log_.thread = meta["id"].text();
    // A file with `history_base` refers to the earlier history, and copies none of its calls.
    const bool has_history_base = meta["history_base"].exists();
    if (!has_history_base) log_.forked_from = meta["forked_from_id"].text();
    inherits_total_ = has_history_base || !log_.forked_from.empty();
    log_.started = time;
    source_.folder = meta["cwd"].text();
    const JsonView spawned = meta["source"]["subagent"];
    if (!spawned.exists()) return;
    source_.agent = log_.thread;
    for (const JsonView parent :
         {spawned["thread_spawn"]["parent_thread_id"], meta["session_id"]}) {
      if (parent.exists() && !parent.is(log_.thread)) source_.session = parent.text();
    }
  }

  void read_count(const JsonObject& info, Time time) {
    if (!info["total_token_usage"].exists()) return;
    const Tokens total = tokens_of(info["total_token_usage"].object());
    const Tokens last = tokens_of(info["last_token_usage"].object());
    Tokens used = total;
    used.combine(total_, std::minus<>());
    // The total of a fork or a rewind starts with the earlier history's, and a total can reset.
    const bool is_inherited = inherits_total_ && total_.all_input() == 0;
    if (is_inherited || used.all_input() < 0 || used.output < 0) used = last;
    total_ = total;
    if (used.all_input() + used.output == 0) return;
    const std::string mark =
        fmt::format("{} {} {}", total.all_input(), total.cache_read, total.output);
    log_.marks.push_back(std::hash<std::string>()(mark));
    log_.calls.push_back(
        {.reply = std::hash<std::string>()(fmt::format("{} {} {}", log_.thread, time, mark)),
         .time = time,
         .tokens = used,
         .context = (last.all_input() > 0 ? last : used).all_input(),
         .source = log_.source_index(source_)});
  }

  Views wanted_ = split("token_count turn_context session_meta thread_settings_applied");
  UsageLog log_;
  CallSource source_;
  Tokens total_;
  bool has_meta_ = false;
  bool inherits_total_ = false;
};

UsageLog read_usage(const TranscriptPart& part) {
  UsageRows rows(part.path);
  scan_transcript_lines(part.file, part.from, part.to,
                        [&](std::optional<std::string_view> line) { rows.read(line); });
  return rows.finish();
}

}  // namespace

UsageReader usage_reader() {
  return {read_usage, false};
}

}  // namespace belay::codex
