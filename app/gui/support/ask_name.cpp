#include "app/gui/support/ask_name.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

std::optional<std::string> askForName(QWidget* parent, const QString& title, const std::string& present,
                                      const std::function<bool(const std::string&)>& isTaken) {
  QDialog dialog(parent->window());
  dialog.setWindowTitle(title);
  auto* edit = new QLineEdit(widgets::toQt(present));
  edit->setAccessibleName(QObject::tr("Name"));
  edit->setMinimumWidth(edit->fontMetrics().averageCharWidth() * 44);
  edit->selectAll();
  QLabel* fault = widgets::plainLabel({}, "muted");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  widgets::withRole(buttons->button(QDialogButtonBox::Ok), "primary");
  auto* layout = new QVBoxLayout(&dialog);
  for (QWidget* part :
       std::initializer_list<QWidget*>{widgets::plainLabel(title, "heading"), edit, fault, buttons})
    layout->addWidget(part);

  const auto typed = [edit] { return edit->text().trimmed().toStdString(); };
  const auto check = [&] {
    const bool clashes = isTaken && isTaken(typed());
    fault->setText(clashes && typed() != present ? QObject::tr("That name is in use.") : QString());
    buttons->button(QDialogButtonBox::Ok)->setEnabled(!clashes && !typed().empty());
  };
  check();
  QObject::connect(edit, &QLineEdit::textChanged, &dialog, check);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return dialog.exec() == QDialog::Accepted ? std::optional(typed()) : std::nullopt;
}

}  // namespace warplens::gui
