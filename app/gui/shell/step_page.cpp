#include "app/gui/shell/step_page.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPushButton>

#include "app/gui/form/parameter_form.hpp"
#include "app/gui/shell/headline_list.hpp"
#include "app/gui/shell/iteration_buttons.hpp"
#include "app/model/catalogue.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/forms/scrolling_column.hpp"

namespace warplens::gui {

using widgets::toQt;

namespace {

/// Leaves out the step's own columns and those that are made from them, so that no step is offered to itself.
model::TableInfo columnsOfferedTo(const model::Document& document, NodeId step, model::TableInfo table) {
  std::multimap<std::string, NodeId> readers;
  for (const NodeId other : document.columnStepsOf(document.dataOf(step))) {
    for (const std::string& name : model::columnsInParameters(document.at(other)))
      readers.emplace(name, other);
  }
  std::set<NodeId> downstream;
  for (std::vector<NodeId> left{step}; !left.empty();) {
    const NodeId one = left.back();
    left.pop_back();
    if (!downstream.insert(one).second) continue;
    for (const std::string& name : model::givenColumnNames(document.at(one))) {
      for (auto [reader, end] = readers.equal_range(name); reader != end; ++reader)
        left.push_back(reader->second);
    }
  }
  std::erase_if(table.columns, [&](const model::ColumnInfo& column) {
    return column.maker && downstream.contains(*column.maker);
  });
  return table;
}

}  // namespace

StepPage::StepPage(Workspace& workspace, NodeId step, QWidget* parent)
    : QWidget(parent),
      workspace_(&workspace),
      step_(step),
      analysis_(&workspace.document().at(step).descriptor()),
      table_(workspace.table(workspace.document().dataOf(step))),
      form_(new ParameterForm(model::fieldsWithFeeders(*analysis_), table_ != nullptr)),
      onlySelection_(new QCheckBox(tr("Only the selected rows"))),
      headlines_(new HeadlineList),
      notes_(widgets::wrappingLabel({}, "muted")),
      problem_(widgets::wrappingLabel({}, "error")),
      runAgain_(new QPushButton(tr("Run again"))),
      outputs_(new QWidget) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(8);
  layout->addWidget(widgets::scrollingColumn({makeHeading(), onlySelection_, form_}, this), 1);
  layout->addWidget(makeResultCard());

  onlySelection_->setToolTip(tr("Follow the selection; without one, take every row"));
  onlySelection_->setVisible(table_ != nullptr);
  silence_.setSingleShot(true);
  silence_.setInterval(300);
  connect(&silence_, &QTimer::timeout, this, [this] {
    if (workspace_->state(step_).status == Status::computing) headlines_->setEnabled(false);
  });

  const auto follow = [this](auto signal, void (StepPage::*refresh)()) {
    connect(workspace_, signal, this, [this, refresh](NodeId id) {
      if (id == step_) (this->*refresh)();
    });
    (this->*refresh)();
  };
  follow(&Workspace::parametersChanged, &StepPage::showParameters);
  if (table_ != nullptr) followTable();
  follow(&Workspace::resultChanged, &StepPage::showResult);
  follow(&Workspace::statusChanged, &StepPage::showStatus);
  connect(form_, &ParameterForm::edited, this, [this](const std::string& id, const Json& value) {
    workspace_->session().setParameters(step_, {{id, value}});
  });
  connect(form_, &ParameterForm::typingErrorChanged, this, &StepPage::showStatus);
  connect(onlySelection_, &QCheckBox::clicked, this,
          [this](bool on) { workspace_->session().limitToSelection(step_, on); });
  connect(runAgain_, &QPushButton::clicked, this, [this] { workspace_->session().rerun(step_); });
}

void StepPage::showEvent(QShowEvent* /*event*/) {
  form_->focusFirstBlank();
}

void StepPage::detach() {
  workspace_->disconnect(this);
  if (table_ != nullptr) table_->disconnect(this);
  silence_.stop();
}

void StepPage::followTable() {
  const auto offerColumns = [this] {
    form_->setTable(columnsOfferedTo(workspace_->document(), step_, table_->info()));
  };
  offerColumns();
  connect(table_, &LiveTable::columnsChanged, this, offerColumns);
  connect(table_, &LiveTable::selectionChanged, this, &StepPage::showParameters);
}

QWidget* StepPage::makeHeading() {
  auto* heading = new QWidget;
  auto* layout = new QHBoxLayout(heading);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(widgets::wrappingLabel(toQt(analysis_->help) + '.', "muted"), 1);
  if (table_ != nullptr) {
    QToolButton* another = widgets::iconButton("add", tr("Add another analysis of this kind"));
    layout->addWidget(another, 0, Qt::AlignTop);
    connect(another, &QToolButton::clicked, this, [this] {
      workspace_->activate(workspace_->addStep(workspace_->document().dataOf(step_), analysis_->id));
    });
  }
  // A volume's views are made of its live steps.
  if (table_ != nullptr || !analysis_->isLive) {
    QToolButton* remove = widgets::iconButton("remove", tr("Remove this analysis"));
    layout->addWidget(remove, 0, Qt::AlignTop);
    connect(remove, &QToolButton::clicked, this, [this] { workspace_->removeStep(step_); });
  }
  return heading;
}

QWidget* StepPage::makeResultCard() {
  auto* main = widgets::withRole(new QPushButton(tr("Export…")), "primary");
  main->setAutoDefault(true);
  connect(main, &QPushButton::clicked, this,
          [this] { emit exportRequested(outputOf(*workspace_, {step_})); });
  auto* outputs = new QHBoxLayout(outputs_);
  outputs->setContentsMargins({});
  outputs->addWidget(main, 1);
  outputs->addWidget(makeOutputMenu());

  auto* card = widgets::withRole(new QFrame, "card");
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins(10, 8, 10, 10);
  layout->setSpacing(6);
  layout->addWidget(headlines_);
  layout->addWidget(notes_);
  notes_->hide();
  if (const model::View* view = analysis_->findView(model::ViewKind::iterations, kind()))
    layout->addWidget(iterations_ = new IterationButtons(*workspace_, step_, *view));
  for (QWidget* part : std::initializer_list<QWidget*>{problem_, runAgain_, outputs_})
    layout->addWidget(part);
  return card;
}

QWidget* StepPage::makeOutputMenu() {
  QToolButton* button = widgets::menuButton(tr("More"));
  button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
  for (const model::Output& extra : analysis_->outputs) {
    if (extra.id.empty() || !extra.isFor(kind())) continue;
    button->menu()->addAction(
        widgets::icon("export"), tr("Export %1…").arg(toQt(extra.label)), this,
        [this, &extra] { emit exportRequested(outputOf(*workspace_, {step_, extra.id})); });
  }
  if (analysis_->keepsAllColumns) {
    button->menu()->addAction(widgets::icon("table"), tr("Open Result as a Table"), this,
                              [this] { openAsTable(*workspace_, outputOf(*workspace_, {step_})); });
  }
  button->menu()->addAction(tr("Copy as Command"), this, &StepPage::commandRequested);
  return button;
}

bool StepPage::canExport() const {
  return workspace_->state(step_).isOnTrack() && !form_->hasTypingError();
}

void StepPage::showParameters() {
  const model::Node& step = workspace_->document().at(step_);
  form_->setValues(workspace_->document().formValuesOf(step_));
  onlySelection_->setChecked(step.followsSelection);
  onlySelection_->setEnabled(step.followsSelection || (table_ != nullptr && !table_->applied().empty()));
}

void StepPage::showStatus() {
  const NodeState& state = workspace_->state(step_);
  const bool failed = state.status == Status::failed;
  const bool besideControl = form_->showError(failed ? state.failure : Failure{});

  QString problem;
  if (failed && !besideControl) problem = widgets::asSentence(widgets::toQt(state.failure.message));
  if (state.status == Status::cancelled) problem = tr("Cancelled before the end.");
  problem_->setText(problem);
  problem_->setVisible(!problem.isEmpty());
  runAgain_->setVisible(!problem.isEmpty());
  // Greyed headlines are of other settings than the form shows.
  headlines_->setEnabled(canExport());
  outputs_->setEnabled(canExport());
  if (iterations_ != nullptr) iterations_->refresh();
  silence_.start();
}

void StepPage::showResult() {
  const auto& result = workspace_->state(step_).result;
  if (!result) return;
  form_->showChosen(result->chosen, result->unused);
  headlines_->setHeadlines(result->headlines);
  QStringList sentences;
  for (const io::Note& note : result->notes) sentences << widgets::asSentence(toQt(note.text));
  notes_->setText(sentences.join('\n'));
  notes_->setVisible(!sentences.isEmpty());
}

}  // namespace warplens::gui
