#include "app/gui/remote/connect_dialog.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "app/gui/remote/shards_box.hpp"
#include "app/gui/support/recent_files.hpp"
#include "base/error.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

RecentList recentServers() {
  return RecentList("recent-servers");
}

}  // namespace

void rememberRemote(const model::Remote& remote) {
  if (remote.host.empty()) return;
  recentServers().remember(widgets::toQt(remote.host));
  QSettings().setValue(keyFor(remote.host, launcherKey), widgets::toQt(remote.launcher));
  QSettings().setValue(keyFor(remote.host, shardsKey), remote.shards);
}

ConnectDialog::ConnectDialog(const model::Remote& present, QWidget* parent)
    : QDialog(parent),
      host_(new QComboBox),
      launcher_(new QLineEdit),
      shards_(makeShardsBox(1)),
      fault_(widgets::wrappingLabel({}, "error")) {
  setWindowTitle(tr("Connect to a server"));
  host_->setAccessibleName(tr("Server"));
  host_->setEditable(true);
  host_->setInsertPolicy(QComboBox::NoInsert);
  host_->setMinimumWidth(fontMetrics().averageCharWidth() * 56);
  host_->lineEdit()->setPlaceholderText(tr("Such as ada@gpu1.example.org"));
  launcher_->setAccessibleName(tr("Launcher"));
  launcher_->setPlaceholderText(tr("None"));
  connect(host_, &QComboBox::currentIndexChanged, this, [this](int index) {
    const std::string host = host_->itemText(index).toStdString();
    launcher_->setText(savedLauncher(host));
    shards_->setValue(savedShards(host));
  });
  host_->addItems(recentServers().entries());
  if (present.isElsewhere()) {
    host_->setCurrentText(widgets::toQt(present.host));
    launcher_->setText(widgets::toQt(present.launcher));
    shards_->setValue(present.shards);
  }
  host_->lineEdit()->selectAll();
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(widgets::withRole(new QPushButton(tr("Connect")), "primary"),
                     QDialogButtonBox::AcceptRole);
  connect(buttons, &QDialogButtonBox::accepted, this, &ConnectDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &ConnectDialog::reject);

  auto* layout = new QFormLayout(this);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addRow(
      widgets::plainLabel(tr("The server reads the data and computes. Your work stays in this window.")));
  layout->addRow(tr("&Server"), host_);
  layout->addRow(
      {}, widgets::plainLabel(tr("As you would type it after ssh. Your ssh keys and settings are used."),
                              "muted"));
  layout->addRow(tr("&Launcher"), launcher_);
  layout->addRow({}, widgets::plainLabel(
                         tr("On a cluster, the command that gets a GPU, such as srun --gpus 1."), "muted"));
  layout->addRow(tr("S&hards"), shards_);
  layout->addRow({}, widgets::plainLabel(shardsHint(), "muted"));
  layout->addRow({}, fault_);
  layout->addRow(buttons);
  fault_->hide();
}

model::Remote ConnectDialog::remote() const {
  return {host_->currentText().trimmed().toStdString(), launcher_->text().trimmed().toStdString(),
          shards_->value()};
}

void ConnectDialog::accept() {
  try {
    if (!remote().isUsed()) throw Error("give the name of a server");
    requirePlain(remote());
    QDialog::accept();
  } catch (const Error& error) {
    fault_->setText(widgets::asSentence(error.what()));
    fault_->show();
  }
}

}  // namespace warplens::gui
