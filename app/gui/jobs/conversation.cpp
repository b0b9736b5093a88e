#include "app/gui/jobs/conversation.hpp"

#include "app/gui/jobs/outcome.hpp"

namespace warplens::gui {

void Conversation::report(const std::string& stage, double fraction) const {
  jobs_->post([job = job_, stage, fraction] { job->note(stage, fraction); });
}

Conversation::Pending Conversation::begin(model::Query query) const {
  const auto id = std::make_shared<model::QueryId>();
  const auto outcome = std::make_shared<std::promise<EngineLink::Outcome>>();
  Pending pending{id, outcome->get_future()};
  jobs_->post([jobs = jobs_, job = job_, generation = generation_, id, outcome, query = std::move(query)] {
    // Another engine knows nothing of what was said before.
    if (jobs->engine().generation() != generation) {
      outcome->set_value(model::NotYetKnown{});
    } else {
      *id = jobs->askWithin(job, query,
                            [outcome](EngineLink::Outcome given) { outcome->set_value(std::move(given)); });
    }
  });
  return pending;
}

model::Answer Conversation::answerOf(Pending pending) const {
  auto& [id, future] = pending;
  while (!stop_.stop_requested() &&
         future.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
  }
  if (stop_.stop_requested()) {
    jobs_->post([jobs = jobs_, asked = id] { jobs->engine().cancel(*asked); });
    throw Cancelled{};
  }
  EngineLink::Outcome outcome = future.get();
  if (model::Answer* answer = answerOrThrow(outcome)) return std::move(*answer);
  if (replyAs<model::QueryCancelled>(outcome) != nullptr) throw Cancelled{};
  throw TryAgain{.hasEngineEnded = !outcome};
}

}  // namespace warplens::gui
