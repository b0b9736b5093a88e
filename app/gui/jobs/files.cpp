#include "app/gui/jobs/files.hpp"

#include <QEventLoop>
#include <format>

#include "app/gui/jobs/outcome.hpp"

namespace warplens::gui {

void askWhetherThere(Jobs& jobs, const QObject* owner, const std::filesystem::path& path,
                     const std::function<void(bool isThere)>& then) {
  askAboutFiles(jobs, owner, model::PathsQuery{{path}},
                [then](const std::optional<std::vector<model::PathFacts>>& facts) {
                  then(!facts || facts->empty() || facts->front().exists);
                });
}

model::Answer awaitAnswer(EngineLink& engine, model::Query query) {
  const std::string host = engine.host();
  const auto outcome = std::make_shared<EngineLink::Outcome>();
  if (engine.link().phase == LinkState::Phase::connected) {
    QEventLoop loop;
    QTimer::singleShot(std::chrono::seconds(10), &loop, &QEventLoop::quit);
    engine.ask(std::move(query), [outcome, waiting = QPointer(&loop)](EngineLink::Outcome given) {
      *outcome = std::move(given);
      if (waiting) waiting->quit();
    });
    loop.exec(QEventLoop::ExcludeUserInputEvents);
  }
  if (model::Answer* answer = answerOrThrow(*outcome)) return std::move(*answer);
  throw Error(
      std::format("the files on {} cannot be reached just now; try again once it is connected", host));
}

model::PathFacts awaitFacts(Jobs& jobs, const std::filesystem::path& path) {
  const std::vector<model::PathFacts> facts = awaitFiles(jobs, model::PathsQuery{{path}});
  return facts.empty() ? model::PathFacts{path} : facts.front();
}

}  // namespace warplens::gui
