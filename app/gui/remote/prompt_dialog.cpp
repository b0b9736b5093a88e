#include "app/gui/remote/prompt_dialog.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTimer>

#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using Kind = remote::Question::Kind;

struct Wording {
  QString heading;
  QString text;
  /// The agreement is empty if there is nothing to agree to.
  QString agreement;
};

Wording wordingOf(const remote::Question& question) {
  QString text = widgets::toQt(question.text).trimmed();
  switch (question.kind) {
    case Kind::secret: return {QObject::tr("Log in"), text, QObject::tr("Continue")};
    case Kind::hostKey:
      // ssh's last sentence tells what to type on a terminal.
      return {
          QObject::tr("Is this the right server?"),
          text.remove(QRegularExpression(R"( ?\(yes/no[^)]*\))")) + "\n\n" +
              QObject::tr("Go on only if the fingerprint is the one that the server's administrator gives."),
          QObject::tr("Trust and Connect")};
    case Kind::confirmation: return {QObject::tr("ssh asks"), text, QObject::tr("Allow")};
    case Kind::notice: return {QObject::tr("ssh is waiting"), text};
    case Kind::copyEngine: break;
  }
  return {QObject::tr("Copy the engine to the server?"), text + '.', QObject::tr("Copy the Engine")};
}

}  // namespace

void showPrompt(const std::shared_ptr<Prompt>& prompt, QWidget* window) {
  const Kind kind = prompt->question.kind;
  const Wording wording = wordingOf(prompt->question);
  QWidget* modal = QApplication::activeModalWidget();
  auto* dialog = new QDialog(modal != nullptr && !modal->property("isPrompt").toBool() ? modal : window);
  dialog->setProperty("isPrompt", true);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("WarpLens");
  QLabel* text = widgets::wrappingLabel(wording.text);
  text->setTextInteractionFlags(Qt::TextSelectableByMouse);
  text->setFixedWidth(dialog->fontMetrics().averageCharWidth() * (kind == Kind::secret ? 56 : 100));
  auto* secret = new QLineEdit;
  secret->setAccessibleName(QObject::tr("Answer"));
  secret->setEchoMode(QLineEdit::Password);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  if (!wording.agreement.isEmpty()) buttons->addButton(wording.agreement, QDialogButtonBox::AcceptRole);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, dialog, [prompt, secret, kind] {
    prompt->answer.set_value(kind == Kind::secret ? secret->text().toStdString() : "yes");
  });
  auto* watch = new QTimer(dialog);
  QObject::connect(watch, &QTimer::timeout, dialog, [dialog, prompt] {
    if (*prompt->isWithdrawn) dialog->reject();
  });
  watch->start(100);

  auto* layout = new QVBoxLayout(dialog);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->setSpacing(10);
  layout->addWidget(widgets::plainLabel(wording.heading, "heading"));
  layout->addWidget(text);
  layout->addWidget(secret);
  layout->addWidget(buttons);
  secret->setVisible(kind == Kind::secret);
  // An Enter that was meant for something else must not trust a key.
  if (kind == Kind::hostKey || kind == Kind::confirmation) {
    buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
    buttons->button(QDialogButtonBox::Cancel)->setFocus();
  }
  dialog->open();
}

}  // namespace warplens::gui
