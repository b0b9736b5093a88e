#include "app/gui/help/about_dialog.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {

AboutDialog::AboutDialog(Jobs& jobs, QWidget* parent)
    : QDialog(parent), facts_(new QFormLayout), channel_(jobs) {
  setWindowTitle(tr("About WarpLens"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons->addButton(tr("Co&py"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
          [this] { QApplication::clipboard()->setText(plainText_); });
  facts_->setHorizontalSpacing(16);

  auto* layout = new QGridLayout(this);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->setContentsMargins(20, 20, 20, 14);
  layout->setSpacing(14);
  layout->addWidget(widgets::iconLabel("warplens", 64), 0, 0, 2, 1, Qt::AlignTop);
  layout->addWidget(widgets::plainLabel("WarpLens", "title"), 0, 1);
  layout->addLayout(facts_, 1, 1);
  layout->addWidget(widgets::plainLabel(tr("Free software under the GNU General Public License, version 3 or "
                                           "later.\nIt comes with no warranty."),
                                        "muted"),
                    2, 1);
  layout->addWidget(buttons, 3, 0, 1, 2);

  addFact(tr("Version"), QApplication::applicationVersion());
  addFact(tr("Display"), tr("Qt %1 on %2").arg(qVersion(), QApplication::platformName()));
  channel_.ask(tr("Looking for a GPU"), model::StatusQuery{.listsDevices = true},
               [this](const model::EngineStatus& status) {
                 for (const auto& line : status.devices)
                   addFact(widgets::toQt(line[0]), widgets::toQt(line[1]));
                 addFact(tr("Computing on"), widgets::toQt(status.backend));
               });
}

void AboutDialog::addFact(const QString& name, const QString& value) {
  facts_->addRow(widgets::plainLabel(name, "muted"), widgets::plainLabel(value));
  plainText_ += name + ": " + value + '\n';
}

}  // namespace warplens::gui
