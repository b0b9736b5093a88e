#include "app/gui/shell/step_page.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>

#include "app/gui/form/parameter_form.hpp"
#include "app/gui/shell/add_step_dialog.hpp"
#include "app/gui/shell/headline_list.hpp"
#include "app/gui/shell/iteration_buttons.hpp"
#include "app/gui/shell/method_switch.hpp"
#include "app/gui/shell/other_table_box.hpp"
#include "app/gui/shell/source_boxes.hpp"
#include "app/gui/shell/wait_notice.hpp"
#include "app/model/catalogue.hpp"
#include "app/model/edits.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/forms/scrolling_column.hpp"

namespace warplens::gui {

using widgets::toQt;

namespace {

/// Leaves out the step's own columns and those that are made from them, so that no step is offered to itself.
model::TableInfo columnsOfferedTo(const model::Document& document, NodeId step, model::TableInfo table) {
  std::multimap<std::string, NodeId> readers;
  for (const NodeId other : document.columnStepsOf(document.at(step).data().node)) {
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

QString exportLabelOf(const model::Descriptor& analysis, DataKind data) {
  if (analysis.isChart()) return StepPage::tr("Export Numbers…");
  const model::Output* main = analysis.findOutput("", data);
  switch (main != nullptr ? main->kind : model::PortKind::table) {
    case model::PortKind::volume: return StepPage::tr("Export Volume…");
    case model::PortKind::mask: return StepPage::tr("Export Mask…");
    case model::PortKind::labels: return StepPage::tr("Export Labels…");
    case model::PortKind::surface: return StepPage::tr("Export Mesh…");
    default: return StepPage::tr("Export Table…");
  }
}

}  // namespace

StepPage::StepPage(Workspace& workspace, NodeId step, QWidget* parent)
    : QWidget(parent),
      workspace_(&workspace),
      step_(step),
      analysis_(&workspace.document().at(step).descriptor()),
      feeders_(workspace.document().feedersOf(step)),
      table_(workspace.table(workspace.document().dataOf(step))),
      form_(new ParameterForm(feeders_.empty() ? analysis_->fields : model::fieldsWithFeeders(*analysis_),
                              table_ != nullptr)),
      onlySelection_(new QCheckBox(tr("Only the selected rows"))),
      inPlace_(new QCheckBox(tr("Apply to this table"))),
      headlines_(new HeadlineList),
      notes_(widgets::wrappingLabel({}, "muted")),
      problem_(widgets::wrappingLabel({}, "error")),
      runAgain_(new QPushButton(tr("Run again"))),
      outputs_(new QWidget) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(8);
  QWidget* source = onlySelection_;
  if (analysis_->otherTableInput() != nullptr) {
    source = otherTable_ = new OtherTableBox(workspace, step);
  } else if (table_ == nullptr) {
    auto* boxes = new SourceBoxes(workspace, step);
    connect(&workspace.session(), &Session::documentChanged, this, [boxes] { boxes->refresh(); });
    source = boxes;
  }
  if (source != onlySelection_) onlySelection_->setParent(this);
  layout->addWidget(widgets::scrollingColumn({makeHeading(), source, inPlace_, form_}, this), 1);
  layout->addWidget(makeTrialNotice());
  form_->floatErrors();
  layout->addWidget(makeResultCard());

  onlySelection_->setToolTip(tr("Follow the selection; without one, take every row"));
  inPlace_->setToolTip(tr("Change the table itself, so that its views and its later steps get the result"));
  inPlace_->setVisible(table_ != nullptr && analysis_->keepsAllColumns && !analysis_->replacesInput &&
                       !analysis_->addsColumns() && !workspace.document().measurerOf(table_->id()));
  connect(inPlace_, &QCheckBox::clicked, this, [this](bool on) {
    workspace_->session().edit(tr("Change %1").arg(toQt(analysis_->title)),
                               [&](model::Document& document) { setInPlace(document, step_, on); });
  });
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
  workspace_->session().disconnect(this);
  if (table_ != nullptr) table_->disconnect(this);
  silence_.stop();
}

void StepPage::followTable() {
  offerColumns();
  connect(table_, &LiveTable::columnsChanged, this, &StepPage::offerColumns);
  connect(table_, &LiveTable::selectionChanged, this, &StepPage::showParameters);
  connect(&workspace_->session(), &Session::tableChanged, this, &StepPage::offerColumns);
}

void StepPage::offerColumns() {
  const model::Document& document = workspace_->document();
  const Session& session = workspace_->session();
  const bool readsLatest = document.at(step_).data().node == document.currentVersionOf(table_->id());
  form_->setTable(
      columnsOfferedTo(document, step_, readsLatest ? table_->info() : *session.tableReadBy(step_)));
  if (otherTable_ == nullptr) return;
  otherTable_->refresh();
  if (const model::TableInfo* other = session.table(otherTable_->other()))
    form_->setTable(*other, analysis_->otherTableInput()->id);
}

QWidget* StepPage::makeTrialNotice() {
  auto* notice = new QWidget(this);
  auto* keep = new QPushButton(tr("Keep"));
  auto* layout = new QHBoxLayout(notice);
  layout->setContentsMargins(2, 0, 0, 0);
  layout->addWidget(
      widgets::wrappingLabel(tr("This step is removed when you choose another, unless you use it."), "muted"),
      1);
  layout->addWidget(keep);
  connect(keep, &QPushButton::clicked, this, [this] { workspace_->setTrialStep({}); });
  const auto follow = [this, notice] { notice->setVisible(workspace_->trialStep() == step_); };
  connect(workspace_, &Workspace::trialChanged, this, follow);
  follow();
  return notice;
}

QWidget* StepPage::makeHeading() {
  auto* heading = new QWidget;
  auto* layout = new QGridLayout(heading);
  layout->setContentsMargins({});
  layout->setHorizontalSpacing(0);
  layout->setVerticalSpacing(4);
  layout->setColumnStretch(0, 1);
  if (table_ != nullptr && !analysis_->alternatives.empty()) {
    layout->addWidget(new MethodSwitch(*workspace_, step_), 0, 0);
    layout->addWidget(widgets::wrappingLabel(toQt(analysis_->advice), "muted"), 1, 0, 1, 3);
  } else {
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    layout->addLayout(words, 0, 0);
    if (!analysis_->hasButton) words->addWidget(widgets::plainLabel(toQt(analysis_->title), "heading"));
    words->addWidget(widgets::wrappingLabel(toQt(analysis_->help) + '.', "muted"));
  }
  if (table_ != nullptr || !analysis_->isChart()) {
    QToolButton* another = widgets::iconButton("add", tr("Add another step of this kind"));
    layout->addWidget(another, 0, 1, Qt::AlignTop);
    connect(another, &QToolButton::clicked, this, [this] {
      addStepAsking(window(), *workspace_, workspace_->document().dataOf(step_), {analysis_->id});
    });
  }
  if (canRemove(*workspace_, step_)) {
    QToolButton* remove = widgets::iconButton("remove", tr("Remove this step"));
    layout->addWidget(remove, 0, 2, Qt::AlignTop);
    connect(remove, &QToolButton::clicked, this, [this] { workspace_->removeStep(step_); });
  }
  return heading;
}

QWidget* StepPage::makeResultCard() {
  const bool makesGroups = !analysis_->groupKeysField.empty();
  auto* main =
      widgets::withRole(new QPushButton(exportLabelOf(*analysis_, kind())), makesGroups ? "" : "primary");
  main->setObjectName("export");
  main->setAutoDefault(true);
  connect(main, &QPushButton::clicked, this,
          [this] { emit exportRequested(outputOf(*workspace_, {step_})); });
  auto* outputs = new QGridLayout(outputs_);
  outputs->setContentsMargins({});
  if (makesGroups) {
    auto* open = widgets::withRole(new QPushButton(tr("Open as a Table")), "primary");
    connect(open, &QPushButton::clicked, this,
            [this] { openAsTable(*workspace_, outputOf(*workspace_, {step_})); });
    outputs->addWidget(open, 0, 0, 1, 2);
  }
  outputs->addWidget(main, 1, 0);
  outputs->addWidget(makeOutputMenu(), 1, 1);

  auto* card = widgets::withRole(new QFrame, "card");
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins(10, 8, 10, 10);
  layout->setSpacing(6);
  layout->addWidget(new WaitNotice(workspace_->jobs(), step_, card));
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
  if (analysis_->keepsAllColumns && !analysis_->replacesInput) {
    button->menu()->addAction(widgets::icon("table"), tr("Open Result as a Table"), this,
                              [this] { openAsTable(*workspace_, outputOf(*workspace_, {step_})); });
  }
  if (analysis_->isChart()) {
    button->menu()->addAction(widgets::icon("camera"), tr("Save as Figure…"), this,
                              [this] { emit figureRequested(step_); });
  }
  button->menu()->addAction(tr("Copy This Summary"), this,
                            [this] { QGuiApplication::clipboard()->setText(headlines_->plainText()); });
  button->menu()->addAction(tr("Copy as Command"), this, &StepPage::commandRequested);
  return button;
}

bool StepPage::canExport() const {
  return workspace_->state(step_).isOnTrack() && !form_->hasTypingError();
}

void StepPage::showParameters() {
  const model::Node& step = workspace_->document().at(step_);
  form_->setValues(workspace_->document().formValuesOf(step_));
  inPlace_->setChecked(step.isInPlace);
  form_->setVisible(!step.isOff);
  headlines_->setVisible(!step.isOff);
  if (otherTable_ != nullptr) offerColumns();
  onlySelection_->setVisible(table_ != nullptr && !step.replacesInput());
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
  runAgain_->setVisible(!problem.isEmpty());
  if (workspace_->document().at(step_).isOff) problem = tr("This step is switched off.");
  problem_->setText(problem);
  problem_->setVisible(!problem.isEmpty());
  // Greyed headlines are of other settings than the form shows.
  headlines_->setEnabled(canExport());
  outputs_->setEnabled(canExport());
  if (iterations_ != nullptr) iterations_->refresh();
  silence_.start();
}

void StepPage::showResult() {
  const auto& result = workspace_->state(step_).result;
  if (!result) return;
  for (const auto& [id, choices] : result->offered) form_->offer(id, choices);
  form_->showChosen(result->chosen, result->unused);
  if (analysis_->hidesUnusedFields) {
    std::set<std::string> used;
    for (const model::Field& field : analysis_->fields) used.insert(field.id);
    for (const std::string& id : result->unused) used.erase(id);
    form_->showOnly(used);
  }
  headlines_->setHeadlines(result->headlines);
  QStringList sentences;
  for (const io::Note& note : result->notes) sentences << widgets::asSentence(toQt(note.text));
  notes_->setText(sentences.join('\n'));
  notes_->setVisible(!sentences.isEmpty());
}

}  // namespace warplens::gui
