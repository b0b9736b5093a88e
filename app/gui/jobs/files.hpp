// Asking about the files of the machine that the engine runs on. For this computer's, no engine is needed.
#pragma once

#include <QPointer>

#include "app/gui/jobs/jobs.hpp"
#include "app/remote/files/file_answers.hpp"

namespace warplens::gui {

/// Calls `then` with the answer, or with none if there is none to be had, unless `owner` has gone. For this
/// computer's files it does so at once.
template <class Query, class Then>
void askAboutFiles(Jobs& jobs, const QObject* owner, const Query& query, const Then& then) {
  using Answer = std::optional<typename Query::Answer>;
  if (jobs.engine().host().empty()) {
    then(Answer(remote::answerAboutFiles(query)));
    return;
  }
  const auto answer = std::make_shared<Answer>();
  jobs.ask(
      std::make_shared<Job>(QObject::tr("Looking at the files")), query,
      [answer](model::Answer& given) { *answer = std::get<model::AnswerTo<Query>>(given).value; },
      [then, answer, alive = QPointer(owner)](const Jobs::Outcome& outcome) {
        if (outcome.delivery) outcome.delivery();
        if (alive) then(*answer);
      });
}

/// It counts as there unless it is known not to be.
void askWhetherThere(Jobs& jobs, const QObject* owner, const std::filesystem::path& path,
                     const std::function<void(bool isThere)>& then);

/// Runs the event loop, without the user's input, until the answer is there. Throws Error.
model::Answer awaitAnswer(EngineLink& engine, model::Query query);

/// It is for what a dialog needs before it can go on. Throws Error.
template <class Query>
Query::Answer awaitFiles(Jobs& jobs, const Query& query) {
  if (jobs.engine().host().empty()) return remote::answerAboutFiles(query);
  return std::get<model::AnswerTo<Query>>(awaitAnswer(jobs.engine(), query)).value;
}

/// Throws Error.
model::PathFacts awaitFacts(Jobs& jobs, const std::filesystem::path& path);

}  // namespace warplens::gui
