#include "app/gui/shell/step_page.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPushButton>

#include "app/gui/form/parameter_form.hpp"
#include "app/gui/shell/figure_list.hpp"
#include "app/gui/shell/iteration_buttons.hpp"
#include "app/project/catalogue.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/forms/scrolling_column.hpp"

namespace warplens::gui {

using Status = StepState::Status;
using widgets::toQt;

StepPage::StepPage(Session& session, StepId step, QWidget* parent)
    : QWidget(parent),
      session_(&session),
      step_(step),
      analysis_(&project::findAnalysis(session.document().at(step).analysis)),
      table_(session.table(session.document().at(step).source)),
      form_(new ParameterForm(analysis_->fields, table_ != nullptr)),
      onlySelection_(new QCheckBox(tr("Only the selected rows"))),
      figures_(new FigureList),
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
    if (session_->state(step_).status == Status::computing) figures_->setEnabled(false);
  });

  const auto follow = [this](auto signal, void (StepPage::*refresh)()) {
    connect(session_, signal, this, [this, refresh](StepId id) {
      if (id == step_) (this->*refresh)();
    });
    (this->*refresh)();
  };
  follow(&Session::parametersChanged, &StepPage::showParameters);
  if (table_ != nullptr) followTable();
  follow(&Session::resultChanged, &StepPage::showResult);
  follow(&Session::statusChanged, &StepPage::showStatus);
  connect(form_, &ParameterForm::edited, this, [this](const std::string& id, const Json& value) {
    session_->setParameters(step_, {{id, value}});
  });
  connect(form_, &ParameterForm::typingErrorChanged, this, &StepPage::showStatus);
  connect(onlySelection_, &QCheckBox::clicked, this,
          [this](bool on) { session_->limitToSelection(step_, on); });
  connect(runAgain_, &QPushButton::clicked, this, [this] { session_->recompute(step_); });
}

void StepPage::showEvent(QShowEvent* /*event*/) {
  form_->focusFirstBlank();
}

void StepPage::detach() {
  session_->disconnect(this);
  if (table_ != nullptr) table_->disconnect(this);
  silence_.stop();
}

void StepPage::followTable() {
  const auto offerColumns = [this] { form_->setTable(std::get<Table>(session_->inputOf(step_))); };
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
      session_->activate(session_->addStep(session_->document().at(step_).source, analysis_->id));
    });
  }
  // A volume's views are made of its live steps.
  if (table_ != nullptr || analysis_->pace != project::Analysis::Pace::live) {
    QToolButton* remove = widgets::iconButton("remove", tr("Remove this analysis"));
    layout->addWidget(remove, 0, Qt::AlignTop);
    connect(remove, &QToolButton::clicked, this, [this] { session_->removeStep(step_); });
  }
  return heading;
}

QWidget* StepPage::makeResultCard() {
  auto* main = widgets::withRole(new QPushButton(tr("Export…")), "primary");
  main->setAutoDefault(true);
  connect(main, &QPushButton::clicked, this,
          [this] { emit exportRequested(resultOutput(*session_, step_)); });
  auto* outputs = new QHBoxLayout(outputs_);
  outputs->setContentsMargins({});
  outputs->addWidget(main, 1);
  outputs->addWidget(makeOutputMenu());

  auto* card = widgets::withRole(new QFrame, "card");
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins(10, 8, 10, 10);
  layout->setSpacing(6);
  layout->addWidget(figures_);
  layout->addWidget(notes_);
  notes_->hide();
  if (table_ != nullptr && std::ranges::count(analysis_->fields, "stop-at", &project::Field::id) > 0)
    layout->addWidget(iterations_ = new IterationButtons(*session_, step_));
  for (QWidget* part : std::initializer_list<QWidget*>{problem_, runAgain_, outputs_})
    layout->addWidget(part);
  return card;
}

QWidget* StepPage::makeOutputMenu() {
  QToolButton* button = widgets::menuButton(tr("More"));
  button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
  for (const project::Analysis::Extra& extra : analysis_->extras) {
    if (extra.tablesOnly && table_ == nullptr) continue;
    button->menu()->addAction(widgets::icon("export"), tr("Export %1…").arg(toQt(extra.label)), this,
                              [this, &extra] { emit exportRequested(extraOutput(*session_, step_, extra)); });
  }
  if (analysis_->makes == project::Analysis::Makes::newRows) {
    button->menu()->addAction(widgets::icon("table"), tr("Open Result as a Table"), this,
                              [this] { openAsTable(*session_, resultOutput(*session_, step_)); });
  }
  button->menu()->addAction(tr("Copy as Command"), this, &StepPage::commandRequested);
  return button;
}

bool StepPage::canExport() const {
  return session_->state(step_).isOnTrack() && !form_->hasTypingError();
}

void StepPage::showParameters() {
  const project::Step& step = session_->document().at(step_);
  form_->setValues(step.parameters);
  onlySelection_->setChecked(step.onlySelection);
  onlySelection_->setEnabled(step.onlySelection || (table_ != nullptr && table_->selection()));
}

void StepPage::showStatus() {
  const StepState& state = session_->state(step_);
  const bool failed = state.status == Status::failed;
  const bool besideControl = form_->showError(failed ? state.failure : Failure{});

  QString problem;
  if (failed && !besideControl) problem = widgets::asSentence(state.failure.message);
  if (state.status == Status::cancelled) problem = tr("Cancelled before the end.");
  problem_->setText(problem);
  problem_->setVisible(!problem.isEmpty());
  runAgain_->setVisible(!problem.isEmpty());
  // Greyed figures are of other settings than the form shows.
  figures_->setEnabled(canExport());
  outputs_->setEnabled(canExport());
  if (iterations_ != nullptr) iterations_->refresh();
  silence_.start();
}

void StepPage::showResult() {
  const auto& result = session_->state(step_).result;
  if (!result) return;
  form_->showChosen(result->chosen, result->unused);
  figures_->setFigures(result->figures);
  QStringList sentences;
  for (const std::string& note : result->notes) sentences << widgets::asSentence(toQt(note));
  notes_->setText(sentences.join('\n'));
  notes_->setVisible(!sentences.isEmpty());
}

}  // namespace warplens::gui
