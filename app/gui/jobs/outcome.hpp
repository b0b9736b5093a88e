#pragma once

#include "app/gui/jobs/engine_link.hpp"
#include "base/error.hpp"

namespace warplens::gui {

/// Gives null unless the engine has replied with that alternative.
template <class Alternative>
Alternative* replyAs(EngineLink::Outcome& outcome) {
  return outcome ? std::get_if<Alternative>(&*outcome) : nullptr;
}

/// Gives null if there is no answer, and throws Error if that is because the query failed.
inline model::Answer* answerOrThrow(EngineLink::Outcome& outcome) {
  if (const auto* failure = replyAs<model::Failure>(outcome)) throw Error(failure->message);
  return replyAs<model::Answer>(outcome);
}

}  // namespace warplens::gui
