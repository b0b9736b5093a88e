#include "tests/stress/random_user.hpp"

#include "app/gui/session/table_edits.hpp"
#include "app/gui/session/volume_edits.hpp"
#include "app/gui/tabs/data_tab.hpp"
#include "app/io/files.hpp"
#include "app/model/chain.hpp"
#include "app/model/wiring.hpp"
#include "compute/generate/generate.hpp"
#include "compute/generate/samples.hpp"
#include "tests/gui/engine.hpp"
#include "tests/gui/user.hpp"
#include "tests/support/phantoms.hpp"
#include "tests/support/sample_projects.hpp"
#include "widgets/plots/plot.hpp"
#include "widgets/volume/scan_view.hpp"

namespace warplens::test {

using model::Json;

RandomUser::RandomUser(gui::MainWindow& window, gui::Workspace& workspace, const ScratchFolder& folder,
                       int seed)
    : window_(&window),
      workspace_(&workspace),
      folder_(&folder),
      everyStep_(copyProjectOfEveryStep(folder)),
      engine_(seed) {
  const Executor executor(Device::cpu);
  io::writeFile(executor, folder / "few.csv", generateBlobs(executor, 300, 3, 3, 10, 1));
  io::writeFile(executor, folder / "many.parquet", generateBlobs(executor, 30'000, 2, 5, 10, 2));
  io::writeFile(executor, folder / "pairs.arrow", generatePairs(executor, 2000, 40, 3));
  io::writeFile(executor, folder / "foam.nrrd", generatePorous(executor, {24, 20, 18}, 4));
  io::writeFile(executor, folder / "trips.parquet", generateTrips(executor, 1500, 5));
  io::writeFile(executor, folder / "bits.csv", generateBits(executor, 200, 4, 6));
  writeStainedGrains(folder / "stained.nrrd");
  folder.write("ragged.csv", "a,b\n1,2\n3\n4,5\n");
}

void RandomUser::act() {
  static constexpr std::array actions{Action{"open", 5, false, &RandomUser::open},
                                      Action{"close", 3, true, &RandomUser::close},
                                      Action{"switch", 5, true, &RandomUser::switchTab},
                                      Action{"drag", 20, true, &RandomUser::dragInView},
                                      Action{"analyse", 10, true, &RandomUser::analyse},
                                      Action{"change", 16, true, &RandomUser::changeParameter},
                                      Action{"rework", 8, true, &RandomUser::reworkSteps},
                                      Action{"remove", 3, true, &RandomUser::removeStep},
                                      Action{"select", 7, true, &RandomUser::select},
                                      Action{"table", 2, true, &RandomUser::openSelection},
                                      Action{"cancel", 4, false, &RandomUser::cancel},
                                      Action{"undo", 14, false, &RandomUser::undo},
                                      Action{"redo", 9, false, &RandomUser::redo},
                                      Action{"kill", 1, false, &RandomUser::killEngine},
                                      Action{"reopen", 1, false, &RandomUser::saveAndReopen},
                                      Action{"project", 1, false, &RandomUser::openEveryStep}};
  std::vector<Action> lots;
  for (const Action& action : actions) {
    if (!action.needsTab || window_->currentTab() != nullptr) lots.insert(lots.end(), action.weight, action);
  }
  const Action action = anyOf(lots);
  log_ += std::string(action.name) + ' ';
  if (below(10) > 0) workspace_->session().endGesture();
  (this->*action.run)();
  QTest::qWait(anyOf(std::array{0, 0, 1, 5, 25}));
}

void RandomUser::open() {
  constexpr std::size_t mostSources = 5;
  if (workspace_->document().allData().size() >= mostSources) close();
  const char* name = anyOf(std::array{"few.csv", "many.parquet", "pairs.arrow", "trips.parquet", "bits.csv",
                                      "foam.nrrd", "foam.nrrd", "stained.nrrd", "ragged.csv"});
  window_->opener().open(QString::fromStdString(*folder_ / name));
}

void RandomUser::switchTab() {
  std::vector<gui::NodeId> open = workspace_->document().allData();
  std::erase_if(open, [this](gui::NodeId id) { return !workspace_->isOpen(id); });
  workspace_->activate(anyOf(open));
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
  for (const auto& [analysis, parameters] : workspace_->profile(source()).suggestions)
    offered.push_back(analysis);
  const std::string analysis = anyOf(offered);
  const model::Descriptor& descriptor = model::findAnalysis(analysis);
  if (std::ranges::any_of(descriptor.inputs, &model::Input::isFile)) {
    if (!workspace_->findStep(source(), analysis))
      addAndShow(*workspace_, source(), {.analysis = analysis, .other = *folder_ / "foam.nrrd"});
    return;
  }
  if (descriptor.otherTableInput() != nullptr) {
    const std::vector<gui::NodeId> others = otherDataFor(*workspace_, source());
    // Appending over and over would double the rows each time.
    if (!others.empty() && !workspace_->findStep(source(), analysis))
      addAndShow(*workspace_, source(), {.analysis = analysis, .other = anyOf(others)});
    return;
  }
  constexpr std::size_t mostSteps = 8;
  const bool another = (workspace_->table(source()) != nullptr || !descriptor.isChart()) &&
                       workspace_->document().stepsOf(source()).size() < mostSteps && below(3) == 0;
  workspace_->activate(another ? workspace_->addStep(source(), analysis)
                               : workspace_->chooseAnalysis(source(), analysis));
}

void RandomUser::changeParameter() {
  const std::vector<gui::NodeId> steps = workspace_->document().stepsOf(source());
  if (steps.empty()) return;
  const model::Node step = workspace_->document().at(anyOf(steps));
  const gui::LiveTable* table = workspace_->table(source());
  if (table != nullptr && !step.replacesInput() && below(5) == 0) {
    workspace_->session().limitToSelection(step.id, !step.followsSelection);
    return;
  }
  Json changes = Json::object();
  for (const model::Field& field : step.descriptor().fields) {
    const Json value = valueFor(field, table);
    if (!value.is_null() && field.accepts(value) && (field.isLacking(step.parameters) || below(3) == 0))
      changes[field.id] = value;
  }
  workspace_->session().setParameters(step.id, changes);
}

Json RandomUser::valueFor(const model::Field& field, const gui::LiveTable* table) {
  using model::FieldKind;
  const auto column = [&] { return anyOf(table->info().columns).name; };
  const auto voxel = [&] { return Json{below(24), below(20), below(18)}; };
  if (field.kind == FieldKind::flag) return below(2) == 0;
  if (field.kind == FieldKind::choice && !field.choices.empty()) return anyOf(field.choices).value;
  if (field.kind == FieldKind::strokes && field.id == "strokes") {
    return Json::array({{{"tool", "brush"},
                         {"effect", anyOf(std::array{"add", "erase"})},
                         {"radius", 1 + below(4)},
                         {"points", voxel()}}});
  }
  if (table != nullptr) {
    std::string quoted = expression::quoteName(column());
    if (field.kind == FieldKind::column)
      return field.count == 1 ? Json(column()) : Json::array({column(), column()});
    if (field.kind == FieldKind::key) return quoted;
    if (field.kind == FieldKind::measure)
      return std::format("{}({})", anyOf(std::array{"mean", "sum", "median"}), quoted);
    if (field.kind == FieldKind::expression)
      return std::format("{} {} {}", quoted, anyOf(std::array{'*', '>'}), below(3));
  }
  // Any other number might take minutes.
  const Json numbers{{"k", 1 + below(6)},
                     {"bins", 1 + below(50)},
                     {"top", 1 + below(9)},
                     {"name", anyOf(std::array{"made", "other", "cluster"})},
                     {"value", std::to_string(below(9))},
                     {"template-row", below(9)},
                     {"min-cluster-size", 5 + below(100)},
                     {"width", 1 + below(4)},
                     {"number", below(2)},
                     {"from", table != nullptr ? Json(below(3)) : voxel()},
                     {"to", table != nullptr ? Json(3 + below(9)) : voxel()},
                     {"low", 0.3 + below(4) / 10.0},
                     {"high", 0.55 + below(4) / 10.0},
                     {"depth", below(5) / 2.0},
                     {"radius", 1 + below(6)},
                     {"smooth", below(9)},
                     {"crop-x", {below(8), 12 + below(14)}}};
  return numbers.value(field.id, Json());
}

void RandomUser::reworkSteps() {
  const gui::LiveTable* table = workspace_->table(source());
  if (table != nullptr && table->selectedRows() && below(2) == 0) {
    const std::string condition = table->applied();
    workspace_->document().measurerOf(source())
        ? pickObjectsWhere(*workspace_, source(), condition, below(2) == 0, *workspace_->table(source()))
        : filterRows(*workspace_, source(), condition, below(2) == 0);
    return;
  }
  const std::vector<gui::NodeId> steps = orderedSteps(workspace_->document(), source());
  if (steps.empty()) return;
  const model::Node step = workspace_->document().at(anyOf(steps));
  if (below(2) == 0) {
    table != nullptr ? shiftStep(*workspace_, step.id, below(2) == 0) : rewire(step);
  } else if (canSwitchOff(step)) {
    switchStepOff(*workspace_, step.id, !step.isOff);
  } else if (!step.descriptor().groupKeysField.empty()) {
    gui::openAsTable(*workspace_, outputOf(*workspace_, {step.id}));
  }
}

void RandomUser::rewire(const model::Node& step) {
  const model::Input input = anyOf(step.descriptor().inputs);
  const std::vector<gui::NodeId> sources = sourcesFor(workspace_->document(), step.id, input);
  if (!input.label.empty() && !sources.empty())
    setVoxelSource(*workspace_, step.id, input.id, anyOf(sources));
}

void RandomUser::removeStep() {
  const std::optional<gui::NodeId> step = workspace_->activeStep(source());
  if (step && canRemove(*workspace_, *step)) workspace_->removeStep(*step);
}

void RandomUser::select() {
  gui::LiveTable* table = workspace_->selectable(source());
  if (table == nullptr) return;
  const std::string condition = std::format("`{}` > {}", anyOf(table->info().columns).name, below(4));
  table->select(anyOf(std::array<std::string, 4>{condition, condition, "", "no such thing"}));
}

void RandomUser::openSelection() {
  const gui::LiveTable* table = workspace_->table(source());
  if (table != nullptr && table->selectedRows().value_or(0) > 0)
    gui::openAsTable(*workspace_, outputOf(*workspace_, {source(), model::Port::selection}));
}

void RandomUser::killEngine() {
  signalEngine(workspace_->jobs(), SIGKILL);
}

void RandomUser::saveAndReopen() {
  const std::filesystem::path path = *folder_ / "work.warplens";
  io::writeText(path, model::projectText(workspace_->project(), path));
  workspace_->setProject(model::readProject(path));
}

}  // namespace warplens::test
