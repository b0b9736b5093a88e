#pragma once

#include "app/gui/jobs/jobs.hpp"

namespace warplens::gui {

/// It lets work on one of the window's threads put a series of queries to one engine, and wait for the
/// answers.
class Conversation {
 public:
  using Pending = std::pair<std::shared_ptr<model::QueryId>, std::future<EngineLink::Outcome>>;

  /// It is made on the UI thread.
  Conversation(Jobs& jobs, std::shared_ptr<Job> job)
      : jobs_(&jobs), job_(std::move(job)), generation_(jobs.engine().generation()) {}

  [[nodiscard]] Conversation stoppingOn(std::stop_token stop) const {
    Conversation same = *this;
    same.stop_ = std::move(stop);
    return same;
  }
  void report(const std::string& stage, double fraction) const;

  /// The query is carried out even if no one waits for it.
  Pending begin(model::Query query) const;  // NOLINT(modernize-use-nodiscard)

  /// These throw Cancelled, Error, or TryAgain if the work is to be tried again with another engine.
  template <class Query>
  [[nodiscard]] Query::Answer finish(Pending pending) const {
    return std::get<model::AnswerTo<Query>>(answerOf(std::move(pending))).value;
  }
  template <class Query>
  [[nodiscard]] Query::Answer ask(Query query) const {
    return finish<Query>(begin(std::move(query)));
  }

 private:
  [[nodiscard]] model::Answer answerOf(Pending pending) const;

  Jobs* jobs_;
  std::shared_ptr<Job> job_;
  int generation_;
  std::stop_token stop_;
};

}  // namespace warplens::gui
