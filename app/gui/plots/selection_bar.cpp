#include "app/gui/plots/selection_bar.hpp"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>

#include "app/gui/support/words.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/forms/expression_edit.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

/// A typed part comes last in the condition that it is combined into.
std::optional<TextPlace> placeWithin(const std::string& part, const std::optional<TextPlace>& place) {
  const std::size_t start = place ? place->text.rfind(part) : std::string::npos;
  if (!place || start > place->begin) return std::nullopt;
  return TextPlace{part, place->begin - start, place->end - start};
}

}  // namespace

SelectionBar::SelectionBar(Selector& selector, QWidget* parent)
    : QWidget(parent),
      selector_(&selector),
      table_(&selector.table()),
      layout_(new QHBoxLayout(this)),
      edit_(new widgets::ExpressionEdit),
      fault_(widgets::wrappingLabel({}, "bubble")) {
  layout_->setContentsMargins({});
  layout_->setSpacing(4);
  addTools(selector);

  auto* mode = new QComboBox;
  mode->setAccessibleName(tr("Selection mode"));
  mode->setToolTip(
      tr("What a click, a box, a lasso or a newly typed condition does to the selection. "
         "Holding Ctrl adds."));
  mode->addItems({tr("Replace"), tr("Add"), tr("Intersect"), tr("Subtract")});
  connect(mode, &QComboBox::currentIndexChanged, this,
          [&selector](int index) { selector.setMode(static_cast<model::Combine>(index)); });
  layout_->addWidget(mode);

  edit_->setAccessibleName(tr("Selection"));
  edit_->setPlaceholderText(tr("Select rows where…"));
  edit_->setToolTip(tr("A condition, such as mass > 4000 and kind == \"A\". Ctrl+Space lists the columns."));
  edit_->setClearButtonEnabled(true);
  edit_->setMinimumWidth(120);
  edit_->setWords(wordsFor(table_->info()));
  layout_->addWidget(edit_, 1);
  addAction(tr("Type a Condition"), QKeySequence::Find, edit_, [this] {
    edit_->setFocus();
    edit_->selectAll();
  });

  fault_->setParent(parent);
  fault_->setAttribute(Qt::WA_TransparentForMouseEvents);
  fault_->hide();
  typingPause_.setSingleShot(true);
  typingPause_.setInterval(500);
  connect(&typingPause_, &QTimer::timeout, this, &SelectionBar::showFault);
  connect(edit_, &widgets::ExpressionEdit::edited, this, &SelectionBar::takeEdit);
  connect(edit_, &QLineEdit::selectionChanged, this,
          [this] { allMarked_ = edit_->hasSelectedText() && edit_->selectedText() == edit_->text(); });
  connect(edit_, &QLineEdit::editingFinished, this, [this] {
    selector_->endTyping();
    showCondition();
  });
  connect(table_, &LiveTable::conditionChanged, this, &SelectionBar::showCondition);
  connect(table_, &LiveTable::columnsChanged, this, [this] { edit_->setWords(wordsFor(table_->info())); });
  showCondition();
}

void SelectionBar::addTools(Selector& selector) {
  auto* tools = new QActionGroup(this);
  const auto addTool = [&](Selector::Tool tool, std::string_view icon, const QString& name,
                           const QString& help, const QKeySequence& shortcut) {
    QAction* action = tools->addAction(widgets::icon(icon), name);
    action->setCheckable(true);
    action->setChecked(tool == Selector::Tool::pan);
    action->setShortcut(shortcut);
    action->setToolTip(QString("%1 (%2)").arg(help, shortcut.toString()));
    connect(action, &QAction::triggered, this, [&selector, tool] { selector.setTool(tool); });
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    layout_->addWidget(button);
  };
  addTool(Selector::Tool::pan, "pan", tr("Pan"), tr("Drag to pan; hold Shift for a box"), tr("Ctrl+M"));
  addTool(Selector::Tool::box, "box", tr("Box"), tr("Drag to select a box or a range"), tr("Ctrl+B"));
  addTool(Selector::Tool::lasso, "lasso", tr("Lasso"), tr("Draw around the rows to select"), tr("Ctrl+L"));
}

QMenu& SelectionBar::addMenu(const QString& title) {
  QToolButton* button = widgets::menuButton(title);
  layout_->addWidget(button);
  return *button->menu();
}

// A line edit tells of an edit before it tells that the marked text has gone.
void SelectionBar::takeEdit() {
  typingPause_.start();
  if (allMarked_) selector_->beginTyping();
  if (selector_->isTyping()) {
    selector_->type(edit_->text().toStdString());
  } else {
    table_->select(edit_->text().toStdString());
  }
}

void SelectionBar::showCondition() {
  if (const QString condition = toQt(table_->condition());
      !selector_->isTyping() && condition != edit_->text()) {
    edit_->setText(condition);
    edit_->setCursorPosition(0);
  }
  showFault();
}

void SelectionBar::showFault() {
  const std::optional<Failure>& failure = table_->failure();
  const bool shown = failure && !typingPause_.isActive();
  edit_->setFault(shown ? placeWithin(edit_->text().toStdString(), failure->place) : std::nullopt);
  fault_->setVisible(shown);
  if (!shown) return;
  fault_->setText(widgets::asSentence(widgets::toQt(failure->message)));
  const int across = width() - edit_->x();
  fault_->setGeometry({edit_->mapTo(parentWidget(), QPoint(0, edit_->height() + 2)),
                       QSize(across, fault_->heightForWidth(across))});
  fault_->raise();
}

void SelectionBar::resizeEvent(QResizeEvent* /*event*/) {
  showFault();
}

}  // namespace warplens::gui
