#pragma once

#include "core/config.hpp"
#include "core/event.hpp"
#include "core/project.hpp"
#include "core/session.hpp"
#include "core/verdict.hpp"
#include "util/result.hpp"

namespace belay {

struct EffectScope {
  const Event& event;
  const Config& config;
  const Project& project;
  Session& session;
};

Result<> apply_effect(const Effect& effect, const EffectScope& scope);

}  // namespace belay
