#include "report/calls.hpp"

#include <atomic>
#include <map>
#include <thread>

#include "util/files.hpp"

namespace belay {
namespace {

struct Job {
  const TranscriptFile* file = nullptr;
  std::int64_t from = 0;
  std::int64_t to = 0;
  UsageLog log;
  std::string error;
};

std::vector<Job> jobs_for(const std::vector<TranscriptFile>& files) {
  std::vector<Job> jobs;
  for (const TranscriptFile& file : files) {
    const std::int64_t step =
        file.host->usage_reader().reads_parts ? std::int64_t{8 * k_mebibyte} : file.size;
    for (std::int64_t from = 0; from < file.size; from += step)
      jobs.push_back({&file, from, from + step});
  }
  return jobs;
}

bool is_same_call(const CallUsage& a, const CallUsage& b) {
  return a.reply == b.reply && (a.request == b.request || a.request == 0 || b.request == 0);
}

/// A streamed reply is recorded as it grows, so the largest count of each kind is the true one.
void merge_neighbours(std::vector<CallUsage>& calls) {
  std::size_t kept = 0;
  for (const CallUsage& call : calls) {
    if (kept == 0 || !is_same_call(calls[kept - 1], call)) {
      calls[kept++] = call;
      continue;
    }
    CallUsage& first = calls[kept - 1];
    first.tokens.combine(call.tokens, [](auto a, auto b) { return std::max(a, b); });
    first.context = std::max(first.context, call.context);
    first.request = std::max(first.request, call.request);
    first.is_final = first.is_final || call.is_final;
  }
  calls.resize(kept);
}

void do_job(Job& job) {
  const auto file = File::open_to_read(job.file->path);
  if (!file) job.error = file.error().message;
  if (!file || !*file) return;
  job.log = job.file->host->usage_reader().read({job.file->path, **file, job.from, job.to});
  if (job.log.marks.empty()) merge_neighbours(job.log.calls);
  job.log.calls.shrink_to_fit();
}

void do_jobs(std::vector<Job>& jobs, const std::function<void(double)>& progress) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](bool reports) {
    for (std::size_t index = next++; index < jobs.size(); index = next++) {
      if (reports) progress(static_cast<double>(index) / static_cast<double>(jobs.size()));
      do_job(jobs[index]);
    }
  };
  std::vector<std::thread> helpers;
  for (std::size_t count = 1;
       count < std::min<std::size_t>(std::thread::hardware_concurrency(), jobs.size()); ++count) {
    helpers.emplace_back(work, false);
  }
  work(true);
  for (std::thread& helper : helpers) helper.join();
}

/// A thread that was rewound has several logs.
using ThreadLogs = std::map<std::string_view, std::vector<const UsageLog*>>;

/// How many of a fork's first calls are its parent's. Without the parent's file, they are known by
/// having been written in the instant when the fork began.
std::size_t inherited_calls(const UsageLog& fork, const ThreadLogs& threads) {
  const auto parent = threads.find(fork.forked_from);
  const auto is_inherited = [&](std::size_t index) {
    if (parent == threads.end()) return fork.calls[index].time - fork.started < k_second;
    return std::ranges::any_of(parent->second, [&](const UsageLog* log) {
      const auto same = std::ranges::find(log->marks, fork.marks[index]);
      return same != log->marks.end() && log->calls[same - log->marks.begin()].time <= fork.started;
    });
  };
  std::size_t count = 0;
  while (!fork.forked_from.empty() && count < fork.calls.size() && is_inherited(count)) ++count;
  return count;
}

}  // namespace

Calls read_calls(const std::vector<TranscriptFile>& files,
                 const std::function<void(double)>& progress) {
  std::vector<Job> jobs = jobs_for(files);
  do_jobs(jobs, progress);

  Calls all;
  ThreadLogs threads;
  std::size_t count = 0;
  for (const Job& job : jobs) {
    if (!job.log.thread.empty()) threads[job.log.thread].push_back(&job.log);
    count += job.log.calls.size();
  }
  all.calls.reserve(count);
  for (Job& job : jobs) {
    UsageLog& log = job.log;
    if (!job.error.empty() && job.from == 0) all.unreadable.push_back(job.error);
    all.skipped_lines += log.skipped_lines;
    for (std::size_t i = inherited_calls(log, threads); i < log.calls.size(); ++i) {
      all.calls.emplace_back(log.calls[i]).source += static_cast<std::uint32_t>(all.sources.size());
    }
    all.sources.insert(all.sources.end(), log.sources.begin(), log.sources.end());
    if (log.thread.empty()) log = {};
  }
  const auto order = [&](auto key) {
    std::sort(all.calls.begin(), all.calls.end(),
              [&](const CallUsage& a, const CallUsage& b) { return key(a) < key(b); });
  };
  order([](const CallUsage& call) {
    return std::tuple(call.reply, call.request, call.time, call.source);
  });
  merge_neighbours(all.calls);
  order([](const CallUsage& call) { return std::pair(call.time, call.context); });
  return all;
}

}  // namespace belay
