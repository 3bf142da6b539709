// The optional model summary, and the fuses that keep it from running away.
#pragma once

#include <functional>

#include "core/config.hpp"
#include "hosts/host.hpp"
#include "hosts/summariser.hpp"
#include "util/result.hpp"

namespace belay {

/// Checks the rate limit and the daily cap, and stamps the attempt. It reads no transcript. A
/// session's last summary is exempt from the rate limit, once.
Result<> claim_summary(const RecapConfig& config, std::string_view session, bool is_last);

/// Asks the model, unless another summary is under way. `text` is called only once the one slot is
/// held. An error of the host's is an error here, never an answer.
Result<std::string> summarise(const RecapConfig& config, const std::function<std::string()>& text);

/// The two steps of `summarise`, with no fuse but the cage.
Result<SummaryCall> summary_call(const Host& host, const RecapConfig& config,
                                 const std::string& folder);
Result<std::string> ask_model(const Host& host, const SummaryCall& call, std::string_view text);

/// Today's attempts.
std::int64_t summaries_today();

}  // namespace belay
