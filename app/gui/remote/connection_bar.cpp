#include "app/gui/remote/connection_bar.hpp"

#include <QBoxLayout>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>

#include "app/gui/jobs/saved_settings.hpp"
#include "app/gui/remote/connect_dialog.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

using widgets::toQt;

ConnectionBar::ConnectionBar(Workspace& workspace)
    : workspace_(&workspace),
      engine_(&workspace.jobs().engine()),
      text_(widgets::wrappingLabel()),
      progress_(new QProgressBar),
      cancel_(new QPushButton(tr("Stop Connecting"))),
      remedies_{new QPushButton(tr("Connect")), new QPushButton(tr("Change Server…")),
                new QPushButton(tr("Use This Computer"))} {
  widgets::withRole(this, "banner");
  setAccessibleName(tr("Connection"));
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  progress_->setAccessibleName(tr("Progress of connecting"));
  progress_->setTextVisible(false);
  progress_->setFixedWidth(160);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 4, 6, 4);
  layout->addWidget(text_, 1);
  layout->addWidget(progress_);
  for (QPushButton* button : remedies_ + QList{cancel_}) layout->addWidget(button);

  connect(cancel_, &QPushButton::clicked, engine_, &EngineLink::closeLink);
  connect(remedies_[0], &QPushButton::clicked, engine_, &EngineLink::openLink);
  connect(remedies_[1], &QPushButton::clicked, this, &ConnectionBar::askForServer);
  connect(remedies_[2], &QPushButton::clicked, this, &ConnectionBar::useThisComputer);
  connect(engine_, &EngineLink::linkChanged, this, &ConnectionBar::showState);
  delay_.setSingleShot(true);
  delay_.setInterval(500);
  connect(&delay_, &QTimer::timeout, this, &QWidget::show);
  hide();
  showState();
}

void ConnectionBar::showState() {
  using Phase = LinkState::Phase;
  constexpr int steps = 1000;
  const LinkState& link = engine_->link();
  const model::Remote& remote = engine_->remote();
  if (link.phase == Phase::connected) {
    rememberRemote(remote);
    delay_.stop();
    hide();
    return;
  }
  const bool isOffline = link.phase == Phase::offline;
  QString text = toQt(link.text);
  if (isOffline) {
    // The user is to see all that a click on Connect would run.
    text = (text.isEmpty() ? tr("This work runs on %1, which is not connected.").arg(toQt(remote.name()))
                           : widgets::asSentence(text)) +
           (workspace_->document().allData().empty()
                ? ""
                : tr(" Your work is kept, and is computed once you connect.")) +
           (remote.launcher.empty() ? ""
                                    : tr("\nConnecting runs this command on %1: %2")
                                          .arg(toQt(remote.name()), toQt(remote.launcher)));
  }
  text_->setText(text);
  widgets::setStyleFlag(this, "error", isOffline && !link.text.empty());
  progress_->setRange(0, link.fraction > 0 ? steps : 0);
  progress_->setValue(static_cast<int>(link.fraction * steps));
  progress_->setVisible(!isOffline);
  cancel_->setVisible(!isOffline);
  for (QPushButton* button : remedies_) button->setVisible(isOffline);
  if (isOffline) show();
  if (!isOffline && !delay_.isActive()) delay_.start();
}

void ConnectionBar::askForServer() {
  ConnectDialog dialog(engine_->remote(), window());
  if (dialog.exec() == QDialog::Accepted) moveTo(dialog.remote());
}

void ConnectionBar::useThisComputer() {
  // If it is this computer's shards that do not start, one process is the way out.
  moveTo({.shards = engine_->remote().isElsewhere() ? savedShards({}) : 1});
}

bool mayMoveTo(const model::Remote& remote, Workspace& workspace, QWidget* window) {
  return remote.host == workspace.jobs().engine().host() || !workspace.exporter().isSaving() ||
         QMessageBox::question(window, "WarpLens",
                               ConnectionBar::tr("A file is still being saved. Go on without it?"),
                               QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes;
}

void ConnectionBar::moveTo(const model::Remote& remote) {
  if (!mayMoveTo(remote, *workspace_, window())) return;
  if (remote != engine_->remote()) {
    emit workspace_->session().editing(false);
    engine_->setRemote(remote);
  }
  engine_->openLink();
}

}  // namespace warplens::gui
