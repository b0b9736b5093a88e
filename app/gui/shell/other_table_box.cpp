#include "app/gui/shell/other_table_box.hpp"

#include <QPointer>
#include <QVBoxLayout>

#include "app/gui/session/table_edits.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "widgets/forms/combo_box.hpp"

namespace warplens::gui {

OtherTableBox::OtherTableBox(Workspace& workspace, NodeId step)
    : workspace_(&workspace),
      step_(step),
      box_(widgets::compactComboBox(
          widgets::toQt(workspace.document().at(step).descriptor().otherTableInput()->label))) {
  // Names often differ only at their ends, so the box gets the whole width.
  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(4);
  layout->setContentsMargins({});
  layout->addWidget(widgets::plainLabel(box_->accessibleName()));
  layout->addWidget(box_);
  connect(box_, &QComboBox::activated, this, &OtherTableBox::choose);
}

NodeId OtherTableBox::other() const {
  return workspace_->document().dataOf(workspace_->document().at(step_).otherTable()->node);
}

void OtherTableBox::refresh() {
  listed_ = otherDataFor(*workspace_, workspace_->document().dataOf(step_));
  // One that has been closed is still read.
  if (std::ranges::count(listed_, other()) == 0) listed_.push_back(other());
  QStringList names;
  for (const NodeId table : listed_) names << widgets::toQt(workspace_->document().at(table).name);
  widgets::setItems(*box_, names << tr("Open a file…"));
  box_->setCurrentIndex(static_cast<int>(std::ranges::find(listed_, other()) - listed_.begin()));
  box_->setToolTip(widgets::plainToolTip(box_->currentText()));
}

void OtherTableBox::choose(int index) {
  if (index < std::ssize(listed_)) {
    if (listed_[index] != other() && workspace_->isOpen(listed_[index]))
      setOtherTable(*workspace_, step_, listed_[index]);
    return;
  }
  const QPointer alive(this);  // Work goes on behind a dialog, and may close the form.
  const QString path = askForFile(window(), DataKind::table);
  if (!alive) return;
  if (path.isEmpty()) {
    refresh();
  } else {
    setOtherTable(*workspace_, step_, std::filesystem::path(path.toStdString()));
  }
}

}  // namespace warplens::gui
