#include "hosts/usage.hpp"

#include "hosts/claude/claude.hpp"
#include "hosts/claude/transcript.hpp"
#include "hosts/transcript_lines.hpp"
#include "util/paths.hpp"

namespace belay::claude {
namespace {

std::size_t hash_of(JsonView id) {
  return id.exists() ? std::hash<std::string_view>()(id.raw()) : 0;
}

std::int64_t count_of(JsonView value) {
  return std::clamp<std::int64_t>(value.integer().value_or(0), 0, INT32_MAX);
}

Tokens tokens_of(const JsonObject& usage) {
  const JsonObject tiers = usage["cache_creation"].object();
  const std::int64_t for_an_hour = count_of(tiers["ephemeral_1h_input_tokens"]);
  const std::int64_t written = std::max(count_of(usage["cache_creation_input_tokens"]),
                                        for_an_hour + count_of(tiers["ephemeral_5m_input_tokens"]));
  return {count_of(usage["input_tokens"]), count_of(usage["output_tokens"]),
          count_of(usage["cache_read_input_tokens"]), written - for_an_hour, for_an_hour};
}

/// A subagent's file lies at any depth below SESSION/subagents/.
CallSource source_by_path(std::string_view path) {
  if (path.ends_with(k_zstd_suffix)) path.remove_suffix(k_zstd_suffix.size());
  const std::string_view name = name_of(path).substr(0, name_of(path).rfind('.'));
  const std::size_t subagents = path.rfind("/subagents/");
  if (subagents == std::string_view::npos) return {.session = std::string(name)};
  return {.session = std::string(name_of(path.substr(0, subagents))),
          .agent = std::string(after_prefix(name, "agent-").value_or(name))};
}

/// Logs each advisor call in `iterations`, which the top level of `usage` leaves out.
void read_advisor_calls(JsonView iterations, CallSource source, CallUsage& call, UsageLog& log) {
  source.agent = "advisor";
  source.tier = ServiceTier::standard;
  Tokens own;
  CallUsage advice = call;
  for (const JsonView item : iterations.items()) {
    const JsonObject iteration = item.object();
    if (!iteration["type"].is("advisor_message")) {
      own.combine(tokens_of(iteration), std::plus<>());
      continue;
    }
    source.model = iteration["model"].text();
    advice.reply = stable_hash(fmt::format("advisor {}", advice.reply));
    advice.tokens = tokens_of(iteration);
    advice.context = advice.tokens.all_input();
    advice.source = log.source_index(source);
    log.calls.push_back(advice);
  }
  // The top level splits only the first iteration's cache writes by lifetime.
  if (own.all_input() == call.tokens.all_input() && own.output == call.tokens.output)
    call.tokens = own;
}

void read_row(const JsonObject& row, const CallSource& by_path, UsageLog& log) {
  // Older versions report a subagent's replies inside the parent's progress rows.
  const JsonObject progress = row["type"].is("progress") ? row["data"].object() : JsonObject();
  const JsonObject relayed = progress["message"].object();
  const JsonObject& reply = relayed.members().empty() ? row : relayed;
  if (reply["type"].exists() && !reply["type"].is("assistant")) return;
  const JsonObject message = reply["message"].object();
  const JsonObject usage = message["usage"].object();
  const Tokens tokens = tokens_of(usage);
  if (tokens.all_input() + tokens.output == 0) return;

  CallSource source{row["sessionId"].text(),
                    (progress["agentId"].exists() ? progress : row)["agentId"].text(),
                    row["cwd"].text(),
                    message["model"].text(),
                    usage["speed"].is("fast") ? ServiceTier::fast : ServiceTier::standard,
                    usage["inference_geo"].is("us")};
  if (source.session.empty() || !by_path.agent.empty()) source.session = by_path.session;
  if (source.agent.empty())
    source.agent =
        by_path.agent.empty() && row["isSidechain"].is_true() ? "unnamed" : by_path.agent;
  const JsonView iterations = usage["iterations"];
  const bool has_several = iterations.items().size() > 1;
  const JsonView id = message["id"].exists()   ? message["id"]
                      : reply["uuid"].exists() ? reply["uuid"]
                                               : reply["timestamp"];
  CallUsage call{.reply = hash_of(id),
                 .request = hash_of(reply["requestId"]),
                 .time = parse_time(reply["timestamp"].text()).value_or(0),
                 .tokens = tokens,
                 .context = has_several ? tokens_of(last_own_iteration(usage)).all_input()
                                        : tokens.all_input(),
                 .source = log.source_index(source),
                 .is_final = message["stop_reason"].raw() != "null"};
  if (contains(iterations.raw(), "\"advisor_message\""))
    read_advisor_calls(iterations, source, call, log);
  log.calls.push_back(call);
}

UsageLog read_usage(const TranscriptPart& part) {
  UsageLog log;
  const CallSource by_path = source_by_path(part.path);
  scan_transcript_lines(part.file, part.from, part.to, [&](std::optional<std::string_view> line) {
    if (line && !contains(*line, "\"output_tokens\"")) return;
    const JsonObject row(line.value_or(""));
    if (row.fault() == JsonFault::none) {
      read_row(row, by_path, log);
    } else {
      ++log.skipped_lines;
    }
  });
  return log;
}

}  // namespace

UsageReader usage_reader() {
  return {read_usage, true};
}

}  // namespace belay::claude
