#include "app/gui/shell/step_page.hpp"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

#include "app/gui/shell/parameter_form.hpp"
#include "app/project/catalogue.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

using Status = StepState::Status;
using widgets::toQt;

QScrollArea* scrolling(std::initializer_list<QWidget*> parts) {
  auto* content = new QWidget;
  auto* layout = new QVBoxLayout(content);
  layout->setContentsMargins(2, 0, 2, 0);
  layout->setSpacing(10);
  for (QWidget* part : parts) layout->addWidget(part);
  layout->addStretch();

  auto* area = new QScrollArea;
  area->setWidget(content);
  area->setWidgetResizable(true);
  area->setFocusPolicy(Qt::NoFocus);
  area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  area->setMinimumWidth(content->minimumSizeHint().width() + 14);
  return area;
}

}  // namespace

StepPage::StepPage(Session& session, StepId step, QWidget* parent)
    : QWidget(parent),
      session_(&session),
      step_(step),
      form_(
          new ParameterForm(project::findAnalysis(session.document().at(step).analysis).fields,
                            std::get_if<Table>(&session.source(session.document().at(step).source).data()))),
      figures_(new QWidget),
      problem_(widgets::wrappingLabel({}, "error")),
      runAgain_(new QPushButton(tr("Run again"))),
      export_(widgets::withRole(new QPushButton(tr("Export…")), "primary")) {
  const project::Analysis& analysis = project::findAnalysis(session.document().at(step).analysis);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 2, 8, 6);
  layout->setSpacing(8);
  layout->addWidget(makeSwitcher());
  layout->addWidget(scrolling({widgets::wrappingLabel(toQt(analysis.help) + '.', "muted"), form_}), 1);
  layout->addWidget(makeResultCard());

  export_->setAutoDefault(true);
  silence_.setSingleShot(true);
  silence_.setInterval(300);
  connect(&silence_, &QTimer::timeout, this, [this] {
    if (session_->state(step_).status == Status::computing) figures_->setEnabled(false);
  });

  const auto showParameters = [this] { form_->setValues(session_->document().at(step_).parameters); };
  const auto follow = [this](auto signal, auto show) {
    connect(session_, signal, this, [this, show](StepId id) {
      if (id == step_) show();
    });
    show();
  };
  follow(&Session::parametersChanged, showParameters);
  follow(&Session::statusChanged, [this] { showStatus(); });
  follow(&Session::resultChanged, [this] { showFigures(); });
  connect(form_, &ParameterForm::edited, this, [this](const std::string& id, const Json& value) {
    session_->setParameters(step_, {{id, value}});
  });
  connect(form_, &ParameterForm::typingErrorChanged, this, &StepPage::showStatus);
  connect(runAgain_, &QPushButton::clicked, this, [this] { session_->recompute(step_); });
  connect(export_, &QPushButton::clicked, this, &StepPage::exportRequested);
}

QWidget* StepPage::makeSwitcher() {
  const project::Step& step = session_->document().at(step_);
  auto* switcher = new QWidget;
  auto* layout = new QHBoxLayout(switcher);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  auto* oneAtATime = new QButtonGroup(switcher);
  for (const project::Analysis& analysis : project::catalogue()) {
    if (!analysis.offeredFor(kindOf(session_->source(step.source).data()))) continue;
    auto* button = new QToolButton;
    button->setText(toQt(analysis.title));
    button->setToolTip(toQt(analysis.help));
    button->setIcon(widgets::icon(analysis.id));
    button->setIconSize({22, 22});
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setMinimumWidth(button->sizeHint().width());
    button->setCheckable(true);
    button->setChecked(analysis.id == step.analysis);
    connect(button, &QToolButton::clicked, this,
            [this, source = step.source, id = analysis.id] { session_->chooseAnalysis(source, id); });
    oneAtATime->addButton(button);
    layout->addWidget(button, 1);
  }
  return switcher;
}

QWidget* StepPage::makeResultCard() {
  figures_->setObjectName("figures");
  auto* grid = new QGridLayout(figures_);
  grid->setContentsMargins({});
  grid->setVerticalSpacing(3);

  auto* card = widgets::withRole(new QFrame, "card");
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins(10, 10, 10, 10);
  layout->setSpacing(8);
  for (QWidget* part : std::initializer_list<QWidget*>{figures_, problem_, runAgain_, export_})
    layout->addWidget(part);
  return card;
}

bool StepPage::canExport() const {
  const Status status = session_->state(step_).status;
  return (status == Status::ready || status == Status::computing) && !form_->hasTypingError();
}

void StepPage::showStatus() {
  const StepState& state = session_->state(step_);
  const bool failed = state.status == Status::failed;
  const bool besideControl = form_->showError(failed ? state.failure.parameter : "", state.failure.message);

  QString problem;
  if (failed && !besideControl) problem = widgets::asSentence(state.failure.message);
  if (state.status == Status::cancelled) problem = tr("Cancelled before the end.");
  problem_->setText(problem);
  problem_->setVisible(!problem.isEmpty());
  runAgain_->setVisible(!problem.isEmpty());
  // Greyed figures are of other settings than the form shows.
  figures_->setEnabled(canExport());
  export_->setEnabled(canExport());
  silence_.start();
}

void StepPage::showFigures() {
  const auto& result = session_->state(step_).result;
  if (!result) return;
  form_->showChosen(result->chosen, result->unused);
  auto* grid = qobject_cast<QGridLayout*>(figures_->layout());
  // Labels are reused, and spare ones only blanked, so that the card does not jump during a drag.
  for (int row = grid->count() / 2; row < std::ssize(result->figures); ++row) {
    QLabel* value = widgets::plainLabel();
    value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    grid->addWidget(widgets::plainLabel({}, "muted"), row, 0);
    grid->addWidget(value, row, 1);
  }
  for (int row = 0; row < grid->count() / 2; ++row) {
    const project::Figure figure =
        row < std::ssize(result->figures) ? result->figures[row] : project::Figure{};
    const auto labelAt = [&](int column) {
      return qobject_cast<QLabel*>(grid->itemAtPosition(row, column)->widget());
    };
    labelAt(0)->setText(toQt(figure.label));
    labelAt(1)->setText(toQt(figure.text));
    labelAt(1)->setAccessibleName(toQt(figure.label));
  }
}

}  // namespace warplens::gui
