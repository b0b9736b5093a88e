#include "tests/stress/random_user.hpp"

#include "app/gui/views/data_tab.hpp"
#include "app/io/files.hpp"
#include "compute/generate/generate.hpp"
#include "tests/gui/user.hpp"
#include "widgets/plots/plot.hpp"
#include "widgets/volume/scan_view.hpp"

namespace warplens::test {

using project::Json;

RandomUser::RandomUser(gui::MainWindow& window, gui::Session& session, const ScratchFolder& folder, int seed)
    : window_(&window), session_(&session), folder_(&folder), engine_(seed) {
  const Executor executor(Device::cpu);
  io::writeFile(executor, folder / "few.csv", generateBlobs(executor, 300, 3, 3, 10, 1));
  io::writeFile(executor, folder / "many.parquet", generateBlobs(executor, 30'000, 2, 5, 10, 2));
  io::writeFile(executor, folder / "pairs.arrow", generatePairs(executor, 2000, 40, 3));
  io::writeFile(executor, folder / "foam.nrrd", generatePorous(executor, {24, 20, 18}, 4));
  folder.write("ragged.csv", "a,b\n1,2\n3\n4,5\n");
}

void RandomUser::act() {
  static constexpr std::array actions{Action{"open", 5, false, &RandomUser::open},
                                      Action{"close", 3, true, &RandomUser::close},
                                      Action{"switch", 5, true, &RandomUser::switchTab},
                                      Action{"drag", 20, true, &RandomUser::dragInView},
                                      Action{"analyse", 10, true, &RandomUser::analyse},
                                      Action{"change", 16, true, &RandomUser::changeParameter},
                                      Action{"remove", 3, true, &RandomUser::removeStep},
                                      Action{"select", 7, true, &RandomUser::select},
                                      Action{"table", 2, true, &RandomUser::openSelection},
                                      Action{"cancel", 4, false, &RandomUser::cancel},
                                      Action{"undo", 14, false, &RandomUser::undo},
                                      Action{"redo", 9, false, &RandomUser::redo},
                                      Action{"reopen", 1, false, &RandomUser::saveAndReopen}};
  std::vector<Action> lots;
  for (const Action& action : actions) {
    if (!action.needsTab || window_->currentTab() != nullptr) lots.insert(lots.end(), action.weight, action);
  }
  const Action action = anyOf(lots);
  log_ += std::string(action.name) + ' ';
  if (below(10) > 0) session_->endGesture();
  (this->*action.run)();
  QTest::qWait(anyOf(std::array{0, 0, 1, 5, 25}));
}

void RandomUser::open() {
  constexpr std::size_t mostSources = 5;
  if (session_->document().sources().size() >= mostSources) close();
  const char* name =
      anyOf(std::array{"few.csv", "many.parquet", "pairs.arrow", "foam.nrrd", "foam.nrrd", "ragged.csv"});
  window_->opener().open(QString::fromStdString(*folder_ / name));
}

void RandomUser::switchTab() {
  std::vector<gui::SourceId> open;
  for (const auto& [id, one] : session_->document().sources()) {
    if (session_->isOpen(id)) open.push_back(id);
  }
  session_->activate(anyOf(open));
}

void RandomUser::dragInView() {
  QList<QWidget*> targets = window_->currentTab()->findChildren<QWidget*>();
  targets.removeIf([](QWidget* one) {
    return !one->isVisible() ||
           (qobject_cast<widgets::Plot*>(one) == nullptr && qobject_cast<widgets::ScanView*>(one) == nullptr);
  });
  if (targets.isEmpty()) return;
  QWidget& target = *anyOf(targets);
  const auto anywhere = [&] { return QPointF{1.0 * below(target.width()), 1.0 * below(target.height())}; };
  if (below(5) == 0) {
    turnWheel(target, anywhere(), below(7) - 3);
  } else {
    dragThrough(target, {anywhere(), anywhere()}, below(2) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
  }
}

void RandomUser::analyse() {
  std::vector<std::string> offered;
  for (const auto& [analysis, parameters] : session_->source(source()).suggestions)
    offered.push_back(analysis);
  const std::string analysis = anyOf(offered);
  constexpr std::size_t mostSteps = 8;
  const bool another = session_->table(source()) != nullptr &&
                       session_->document().stepsOf(source()).size() < mostSteps && below(3) == 0;
  session_->activate(another ? session_->addStep(source(), analysis)
                             : session_->chooseAnalysis(source(), analysis));
}

void RandomUser::changeParameter() {
  const std::vector<gui::StepId> steps = session_->document().stepsOf(source());
  if (steps.empty()) return;
  const project::Step step = session_->document().at(anyOf(steps));
  const gui::LiveTable* table = session_->table(source());
  if (table != nullptr && below(5) == 0) {
    session_->limitToSelection(step.id, !step.onlySelection);
    return;
  }
  const std::string column = table != nullptr ? anyOf(table->whole().columns).name : "";
  const Json candidates{{"k", 1 + below(6)},
                        {"bins", 1 + below(50)},
                        {"column", table != nullptr ? Json(column) : Json()},
                        {"expression", std::format("`{}` * {}", column, below(3))},
                        {"name", anyOf(std::array{"made", "other", "cluster"})},
                        {"unordered", below(2) == 0},
                        {"low", 0.3 + below(4) / 10.0},
                        {"high", 0.55 + below(4) / 10.0},
                        {"median", anyOf(std::array{1, 3})},
                        {"crop-x", {below(8), 12 + below(14)}}};
  Json changes = Json::object();
  for (const auto& [id, value] : candidates.items()) {
    if (step.parameters.contains(id) && (changes.empty() || below(2) == 0)) changes[id] = value;
  }
  session_->setParameters(step.id, changes);
}

void RandomUser::removeStep() {
  const std::optional<gui::StepId> step = session_->activeStep(source());
  // A volume's live steps have no button for it.
  if (step &&
      (session_->table(source()) != nullptr ||
       project::findAnalysis(session_->document().at(*step).analysis).pace != project::Analysis::Pace::live))
    session_->removeStep(*step);
}

void RandomUser::select() {
  gui::LiveTable* table = session_->selectable(source());
  if (table == nullptr) return;
  const std::string condition = std::format("`{}` > {}", anyOf(table->whole().columns).name, below(4));
  table->select(anyOf(std::array<std::string, 4>{condition, condition, "", "no such thing"}));
}

void RandomUser::openSelection() {
  const gui::LiveTable* table = session_->table(source());
  if (table != nullptr && table->selection().value_or(Selection{}).count > 0)
    gui::openAsTable(*session_, gui::selectionOutput(*session_, source()));
}

void RandomUser::saveAndReopen() {
  const std::filesystem::path path = *folder_ / "work.warplens";
  io::writeText(path, project::projectText(session_->project(), path));
  session_->setProject(project::readProject(path));
}

}  // namespace warplens::test
