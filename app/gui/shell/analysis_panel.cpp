#include "app/gui/shell/analysis_panel.hpp"

#include <QGridLayout>
#include <ranges>

#include "app/gui/shell/add_step_dialog.hpp"
#include "app/gui/shell/step_page.hpp"
#include "app/model/catalogue.hpp"
#include "widgets/chrome/buttons.hpp"

namespace warplens::gui {

using widgets::toQt;

namespace {

QToolButton* makeButton(const QString& text, const QString& toolTip, std::string_view icon, QWidget* parent) {
  auto* button = new QToolButton(parent);
  button->setText(text);
  button->setToolTip(toolTip);
  button->setIcon(widgets::icon(icon));
  button->setIconSize({20, 20});
  button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  button->setMinimumWidth(button->fontMetrics().horizontalAdvance(text) + 10);
  return button;
}

}  // namespace

AnalysisPanel::AnalysisPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(&workspace),
      switcher_(new QGridLayout),
      addStep_(makeButton(tr("Add step"), tr("Find any other step by what it does (Ctrl+K)"), "add", this)) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 2, 8, 6);
  layout->setSpacing(6);
  layout->addLayout(switcher_);
  layout->addStretch();
  switcher_->setSpacing(2);
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    if (!analysis.hasButton) continue;
    QToolButton* button = buttons_[analysis.id] =
        makeButton(toQt(analysis.title), toQt(analysis.help), analysis.icon, this);
    button->setCheckable(true);
    connect(button, &QToolButton::clicked, this,
            [this, id = analysis.id] { workspace_->activate(workspace_->chooseAnalysis(source_, id)); });
  }
  connect(addStep_, &QToolButton::clicked, this, [this] { askForStep(this, *workspace_, source_); });
  connect(workspace_, &Workspace::activated, this, &AnalysisPanel::showSource);
  connect(workspace_, &Workspace::stepRemoving, this, [this](NodeId id) {
    if (page_ != nullptr && page_->step() == id) dropPage();
  });
  connect(workspace_, &Workspace::parametersChanged, this, [this](NodeId id) {
    if (page_ == nullptr || page_->step() != id || !page_->hasOtherFeeders()) return;
    dropPage();
    showSource(source_);
  });
  connect(workspace_, &Workspace::dataClosing, this, [this](NodeId id) {
    if (id != source_) return;
    dropPage();
    source_ = {};
  });
}

void AnalysisPanel::dropPage() {
  if (page_ == nullptr) return;
  page_->detach();
  page_->hide();
  std::exchange(page_, nullptr)->deleteLater();  // Its own button may have led here.
}

void AnalysisPanel::showSource(NodeId source) {
  const std::optional<NodeId> step = workspace_->activeStep(source);
  if (std::exchange(source_, source) != source) arrangeButtons();
  for (const auto& [id, button] : buttons_)
    button->setChecked(step && workspace_->document().at(*step).analysis == id);

  if (page_ != nullptr && page_->step() == step) return;
  dropPage();
  if (!step) return;
  page_ = new StepPage(*workspace_, *step, this);
  connect(page_, &StepPage::exportRequested, this, &AnalysisPanel::exportRequested);
  connect(page_, &StepPage::figureRequested, this, &AnalysisPanel::figureRequested);
  connect(page_, &StepPage::commandRequested, this, &AnalysisPanel::commandRequested);
  qobject_cast<QVBoxLayout*>(layout())->insertWidget(1, page_, 1);
  page_->show();
}

void AnalysisPanel::arrangeButtons() {
  const DataKind kind = workspace_->kindOf(source_);
  const int perLine = kind == DataKind::table ? 4 : 3;  // Five would widen the panel for good.
  for (QToolButton* button : findChildren<QToolButton*>(Qt::FindDirectChildrenOnly)) {
    switcher_->removeWidget(button);
    button->hide();
  }
  for (int column = 0; column < switcher_->columnCount(); ++column) switcher_->setColumnStretch(column, 0);
  std::vector<QToolButton*> shown;
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    if (analysis.isOfferedFor(kind) && analysis.hasButton) shown.push_back(buttons_.at(analysis.id));
  }
  shown.push_back(addStep_);
  for (QToolButton* button : shown) {
    const auto [line, column] = std::div(switcher_->count(), perLine);
    switcher_->addWidget(button, line, column);
    switcher_->setColumnStretch(column, std::max(switcher_->columnStretch(column), button->minimumWidth()));
    button->show();
  }
}

}  // namespace warplens::gui
