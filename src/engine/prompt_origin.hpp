// A prompt that the model has scheduled arrives exactly like one that a person typed. Its hash is
// stored when the model writes it, so that it never acts with the user's authority.
#pragma once

#include "core/config.hpp"
#include "core/event.hpp"
#include "engine/call_log.hpp"
#include "shell/script.hpp"

namespace belay {

/// Stores the prompts that `event` schedules, and the directives that `script` sends to a host.
void record_model_prompts(const Event& event, const shell::Script& script, const Config& config,
                          CallLog& log);

/// Sets `event.prompt_kind` to `host_made` if the model wrote the prompt.
void classify_prompt_origin(Event& event, const Config& config, CallLog& log);

}  // namespace belay
