// One record for each session, which says where it got to.
#pragma once

#include "core/config.hpp"
#include "core/project.hpp"
#include "core/session.hpp"
#include "memory/store.hpp"

namespace belay {

struct RecapSubject {
  Project project;
  std::string id;
  Session session;
  /// At a stop, the reply that the transcript does not hold yet.
  std::string reply;
};

/// How much of the session there is to read. It only grows.
std::int64_t progress_of(const Facts& facts);

/// Writes the recap with no model, and keeps an earlier summary in it. Returns its text, which is
/// empty if nothing has happened yet.
Result<std::string> write_recap(const RecapSubject& subject, memory::Store::Caller caller);

/// Has a model summarise the session, and stores that unless a later recap has come meanwhile.
/// The caller has claimed the attempt.
Result<std::string> write_summary(const RecapSubject& subject, const RecapConfig& config);

}  // namespace belay
