#include "app/gui/batch/batch_dialog.hpp"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QRadioButton>
#include <format>

#include "app/gui/batch/input_list.hpp"
#include "app/gui/jobs/files.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/model/edits.hpp"
#include "app/model/stand_ins.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

DataKind kindOfSource(const Workspace& workspace, NodeId source, NodeId data) {
  if (workspace.isOpen(source)) return workspace.kindOf(source);
  const auto& result = workspace.state(source).result;
  if (!result) return workspace.kindOf(data);
  return result->volume ? DataKind::volume : DataKind::table;
}

model::InputSearch searchFor(Workspace& workspace, const model::Node& source, NodeId data) {
  const model::Document document = workspace.document();
  model::InputSearch search{kindOfSource(workspace, source.id, data),
                            source.isFile() && awaitFacts(workspace.jobs(), source.path).isFolder};
  search.passedOver = lineageOf(document, stepsFrom(document, source.id)).filesRead();
  std::erase(search.passedOver, source.path);
  return search;
}

QString describeSteps(const model::Document& document, const model::Node& source) {
  QStringList titles;
  for (const NodeId step : stepsFrom(document, source.id)) {
    if (!document.at(step).descriptor().isChart()) titles << toQt(document.at(step).descriptor().title);
  }
  return titles.isEmpty()
             ? BatchDialog::tr("Each file is read as %1 is, which has no steps yet.").arg(toQt(source.name))
             : BatchDialog::tr("Each file is read as %1 is, and gets its steps: %2.")
                   .arg(toQt(source.name), titles.join(", "));
}

bool holdsDrawnPositions(const model::Node& step) {
  return std::ranges::any_of(step.descriptor().fields, [&](const model::Field& field) {
    return field.holdsPlaces && !step.parameters.value(field.id, Json()).empty();
  });
}

QString describeDrawnPositions(const model::Document& document, const model::Node& source) {
  QStringList titles;
  for (const NodeId id : stepsFrom(document, source.id)) {
    const model::Node& step = document.at(id);
    if (!step.isOff && holdsDrawnPositions(step)) titles << toQt(step.descriptor().title);
  }
  if (titles.isEmpty()) return {};
  return BatchDialog::tr(
             "What you drew or picked on %1 is applied at the same positions in every file, and may not fit "
             "the other scans. To leave it out, first switch off or remove: %2.")
      .arg(toQt(source.name), titles.join(", "));
}

QString describeFailure(const Workspace& workspace, NodeId source) {
  for (const NodeId step : stepsFrom(workspace.document(), source)) {
    const model::Descriptor& analysis = workspace.document().at(step).descriptor();
    if (workspace.state(step).status != Status::failed || analysis.isChart()) continue;
    return BatchDialog::tr("%1 fails on the current data, and may fail on every file: %2.")
        .arg(toQt(analysis.title), toQt(workspace.state(step).failure.message));
  }
  return {};
}

QString describeThresholds(const model::Document& document, NodeId source) {
  QStringList pairs;
  for (const NodeId id : thresholdStepsOf(document, source)) {
    QStringList values;
    for (const std::string& field : thresholdFieldsOf(document.at(id))) {
      const std::optional<double> value = model::optionalAt<double>(document.at(id).parameters, field);
      values << toQt(value ? std::format("{}", *value) : "none");
    }
    pairs << values.join(BatchDialog::tr(" and "));
  }
  return pairs.join("; ");
}

}  // namespace

BatchDialog::BatchDialog(Workspace& workspace, NodeId id, QWidget* parent)
    : QDialog(parent),
      workspace_(&workspace),
      source_(workspace.document().rootOf(id)),
      inputs_(new InputList(workspace.jobs(), searchFor(workspace, source_, id))),
      folder_(widgets::wrappingLabel()) {
  setWindowTitle(tr("Apply steps to many files"));
  resize(fontMetrics().averageCharWidth() * 88, 520);
  const model::Document& document = workspace.document();

  auto* form = new QFormLayout;
  if (!thresholdStepsOf(document, source_.id).empty()) addThresholds(*form);
  if (kindOfSource(workspace, source_.id, id) == DataKind::table) {
    poolsRows_ = new QCheckBox(tr("Pool the rows of all files, as the steps leave them"));
    poolsRows_->setChecked(std::ranges::all_of(stepsFrom(document, source_.id), [&](NodeId step) {
      return document.at(step).descriptor().groupKeysField.empty();
    }));
    form->addRow(tr("Rows"), poolsRows_);
  }
  addFolder(*form);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  start_ = widgets::withRole(new QPushButton(tr("Start")), "primary");
  buttons->addButton(start_, QDialogButtonBox::AcceptRole);
  start_->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(inputs_, &InputList::changed, this, &BatchDialog::nameResultsFolder);
  connect(&workspace, &Workspace::statesChanged, this, &BatchDialog::refresh);

  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(10);
  layout->addWidget(widgets::wrappingLabel(describeSteps(document, source_)));
  if (const QString drawn = describeDrawnPositions(document, source_); !drawn.isEmpty())
    layout->addWidget(widgets::wrappingLabel(drawn, "bubble"));
  if (const QString failure = describeFailure(workspace, source_.id); !failure.isEmpty())
    layout->addWidget(widgets::wrappingLabel(failure, "error"));
  layout->addWidget(inputs_, 1);
  layout->addLayout(form);
  layout->addWidget(buttons);
  nameResultsFolder();
}

void BatchDialog::addThresholds(QFormLayout& form) {
  fixed_ = new QRadioButton(tr("The same for every file"));
  fixed_->setChecked(true);
  connect(fixed_, &QRadioButton::toggled, this, &BatchDialog::refresh);
  thresholds_ = widgets::wrappingLabel({}, "muted");
  auto* row = new QHBoxLayout;
  row->addWidget(fixed_);
  row->addWidget(thresholds_, 1);
  form.addRow(tr("Thresholds"), row);
  form.addRow(" ", new QRadioButton(tr("Suggested anew for each file")));
}

void BatchDialog::addFolder(QFormLayout& form) {
  auto* choose = new QPushButton(tr("Choose…"));
  choose->setAutoDefault(false);
  connect(choose, &QPushButton::clicked, this, [this] {
    const QString place = askForPlace(this, tr("Choose where to make the folder of results"));
    if (!place.isEmpty()) chosenPlace_ = place.toStdString();
    place_.reset();
    nameResultsFolder();
  });
  auto* row = new QHBoxLayout;
  row->addWidget(folder_, 1);
  row->addWidget(choose);
  form.addRow(tr("Results in"), row);
}

std::optional<model::Document> BatchDialog::withPresentThresholds() const {
  bool isKnown = true;
  model::Document fixed = withFixedThresholds(workspace_->document(), source_.id, [&](NodeId step) {
    const NodeState& state = workspace_->state(step);
    isKnown = isKnown && state.status == Status::ready && state.result;
    return isKnown ? state.result->chosen : Json::object();
  });
  return isKnown ? std::optional(std::move(fixed)) : std::nullopt;
}

void BatchDialog::nameResultsFolder() {
  const io::Paths inputs = inputs_->inputs();
  model::NameBatchFolderQuery query{chosenPlace_, !chosenPlace_.empty()};
  if (!query.isChosen && (!inputs.empty() || source_.isFile()))
    query.place = (inputs.empty() ? source_.path : inputs.front()).parent_path();
  const auto take = [this, place = query.place](const std::optional<std::filesystem::path>& folder) {
    if (place != place_) return;
    resultsFolder_ = folder.value_or("");
    folder_->setText(toQt(resultsFolder_.native()));
    refresh();
  };
  if (std::exchange(place_, query.place) != query.place || resultsFolder_.empty()) {
    resultsFolder_.clear();
    askAboutFiles(workspace_->jobs(), this, query, take);
  }
  refresh();
}

void BatchDialog::refresh() {
  const std::optional<model::Document> fixed = withPresentThresholds();
  if (thresholds_ != nullptr) {
    thresholds_->setText(fixed ? describeThresholds(*fixed, source_.id)
                               : tr("They are not known until their step has finished"));
  }
  start_->setEnabled(!inputs_->inputs().empty() && !resultsFolder_.empty() &&
                     (fixed || !fixed_->isChecked()));
}

BatchOrder BatchDialog::order() const {
  const model::Document& document = workspace_->document();
  const bool isFixed = fixed_ != nullptr && fixed_->isChecked();
  return {
      isFixed ? withPresentThresholds().value_or(document) : withSuggestedThresholds(document, source_.id),
      source_.id, inputs_->inputs(), poolsRows_ != nullptr && poolsRows_->isChecked(), resultsFolder_};
}

}  // namespace warplens::gui
