#include "app/gui/shell/status_bar.hpp"

#include <QFileInfo>
#include <QProgressBar>
#include <QPushButton>
#include <format>

#include "app/gui/support/words.hpp"
#include "app/model/catalogue.hpp"
#include "app/remote/ssh/ssh_connection.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

constexpr int progressSteps = 1000;

std::string formatDuration(double milliseconds) {
  return milliseconds < 1000 ? formatNumber(milliseconds, 2) + " ms"
                             : formatNumber(milliseconds / 1000, 2) + " s";
}

std::string describe(const model::EngineStatus& status) {
  if (!status.onGpu) return status.backend;
  // Cards are sold by the binary gigabyte.
  const auto gibibytes = [](Index bytes) { return static_cast<double>(bytes) * 0x1p-30; };
  return std::format(
      "{}, {:.1f} of {:.1f} GiB{}", status.backend, gibibytes(status.gpuInUse), gibibytes(status.gpuBudget),
      status.spilled > 0 ? std::format(", {:.1f} more streamed", gibibytes(status.spilled)) : "");
}

}  // namespace

StatusBar::StatusBar(Workspace& workspace, QWidget* parent)
    : QStatusBar(parent),
      jobs_(&workspace.jobs()),
      host_(widgets::plainLabel({}, "heading")),
      backend_(widgets::plainLabel(tr("Looking for a GPU…"))),
      roundTrip_(widgets::plainLabel()),
      activity_(widgets::plainLabel()),
      selected_(widgets::plainLabel()),
      lastDone_(widgets::plainLabel()),
      progress_(new QProgressBar),
      cancel_(new QPushButton(tr("Cancel"))),
      channel_(*jobs_) {
  setSizeGripEnabled(false);
  backend_->setAccessibleDescription(tr("Back end"));
  activity_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  activity_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  progress_->setAccessibleName(tr("Progress"));
  progress_->setTextVisible(false);
  progress_->setFixedWidth(140);
  addWidget(host_);
  addWidget(backend_);
  addWidget(roundTrip_);
  addWidget(selected_);
  addWidget(lastDone_);
  selected_->setObjectName("Selected rows");
  selected_->hide();
  addPermanentWidget(activity_, 1);
  addPermanentWidget(progress_);
  addPermanentWidget(cancel_);
  // The bar keeps room for the Cancel button, so that the views do not move when it appears.
  setMinimumHeight(cancel_->sizeHint().height() + 8);
  progress_->hide();
  cancel_->hide();

  poll_.setInterval(50);
  connect(&poll_, &QTimer::timeout, this, &StatusBar::showProgress);
  connect(jobs_, &Jobs::activityChanged, this, [this] {
    if (!poll_.isActive()) poll_.start();
  });
  connect(cancel_, &QPushButton::clicked, jobs_, &Jobs::cancelAll);
  const auto followSelection = [this, &workspace](NodeId id) {
    const LiveTable* table = workspace.selectable(id);
    disconnect(selecting_);
    showSelection(table);
    if (table == nullptr) return;
    selecting_ = connect(table, &LiveTable::countChanged, this, [this, table] { showSelection(table); });
  };
  connect(&workspace, &Workspace::activated, this, followSelection);
  connect(&workspace, &Workspace::dataOpened, this, [&workspace, followSelection](NodeId id) {
    if (workspace.document().objectsOf(workspace.current()) == id) followSelection(workspace.current());
  });
  connect(&workspace, &Workspace::dataClosing, this, [this, &workspace](NodeId id) {
    if (workspace.table(id) == shown_) showSelection(nullptr);
  });
  connect(&workspace.exporter(), &Exporter::saved, this,
          [this](const QString& path) { tell(tr("Saved %1").arg(QFileInfo(path).fileName())); });
  connect(&workspace.exporter(), &Exporter::cancelled, this,
          [this](const QString& path) { tell(tr("%1 was not saved").arg(QFileInfo(path).fileName())); });
  connect(&workspace, &Workspace::dataClosing, this, &StatusBar::askForBackend, Qt::QueuedConnection);
  followTimes(workspace);
  connect(&jobs_->engine(), &EngineLink::recovered, this, &StatusBar::askForBackend);
  connect(&channel_, &Channel::failed, &workspace, &Workspace::failed);
  connect(&jobs_->engine(), &EngineLink::linkChanged, this, &StatusBar::showLink);
  connect(&linkPoll_, &QTimer::timeout, this, &StatusBar::showLink);
  connect(&jobs_->engine(), &EngineLink::hostChanged, this, [this] {
    backend_->setText(tr("Looking for a GPU…"));
    askForBackend();
  });
  showLink();
  askForBackend();
}

void StatusBar::showLink() {
  const EngineLink& engine = jobs_->engine();
  const bool isOnServer = !engine.host().empty();
  const bool isConnected = engine.link().phase == LinkState::Phase::connected;
  const std::optional<double> roundTrip = engine.traffic().roundTripMilliseconds;
  host_->setText(shortened(engine.host(), 32));
  host_->setVisible(isOnServer);
  backend_->setVisible(isConnected);
  QString link = roundTrip ? tr("Round trip %1 ms").arg(std::ceil(*roundTrip)) : QString();
  if (!isConnected)
    link = engine.link().phase == LinkState::Phase::offline ? tr("Not connected") : tr("Connecting…");
  roundTrip_->setText(link);
  roundTrip_->setVisible(isOnServer || !isConnected);
  if (isOnServer && isConnected) {
    linkPoll_.start(500);
  } else {
    linkPoll_.stop();
  }
}

void StatusBar::followTimes(const Workspace& workspace) {
  const auto tellTime = [this, &workspace](std::optional<NodeId> step) {
    const std::optional<double> time = step ? workspace.state(*step).milliseconds : std::nullopt;
    tell(step && time ? toQt(model::findAnalysis(workspace.document().at(*step).analysis).title + ": " +
                             formatDuration(*time))
                      : QString());
  };
  connect(&workspace, &Workspace::activated, this,
          [&workspace, tellTime](NodeId id) { tellTime(workspace.activeStep(id)); });
  connect(&workspace, &Workspace::dataClosing, this, [&workspace, tellTime](NodeId id) {
    if (id == workspace.current()) tellTime({});
  });
  connect(&workspace, &Workspace::resultChanged, this, [this, &workspace, tellTime](NodeId step) {
    if (workspace.state(step).result->isPreview) return;
    askForBackend();
    const NodeId owner = workspace.document().dataOf(step);
    // A table's other steps only follow the active one, but a volume's thresholds are dragged whichever is
    // active.
    const bool isWatched = workspace.table(owner) == nullptr || workspace.activeStep(owner) == step;
    if (owner == workspace.current() && isWatched) tellTime(step);
  });
}

void StatusBar::tell(const QString& text) {
  lastDone_->setText(text);
}

void StatusBar::showSelection(const LiveTable* table) {
  shown_ = table;
  const std::optional<Index> selected = table != nullptr ? table->selectedRows() : std::nullopt;
  selected_->setVisible(selected.has_value());
  if (selected) {
    selected_->setText(
        tr("%1 of %2 selected").arg(toQt(formatCount(*selected)), toQt(formatCount(table->info().rows))));
  }
}

void StatusBar::askForBackend() {
  channel_.ask(tr("Looking for a GPU"), model::StatusQuery{}, [this](const model::EngineStatus& status) {
    backend_->setText(toQt(describe(status)));
    const model::Remote& where = jobs_->engine().remote();
    if (where.isElsewhere() && !status.gpuProblem.empty() && std::exchange(advised_, where) != where)
      emit advised(widgets::asSentence(toQt(remote::adviceWithoutGpu(where, status.gpuProblem))));
  });
}

void StatusBar::showProgress() {
  const auto& active = jobs_->active();
  // While the server is being connected to, the bar at the top tells what all work waits for.
  const bool lasting = !active.empty() && active.front()->isLasting() &&
                       jobs_->engine().link().phase == LinkState::Phase::connected;
  activity_->clear();
  if (lasting) {
    const Job& job = *active.front();
    activity_->setText(job.title + (job.stage.empty() ? "" : " · " + toQt(job.stage)));
    progress_->setRange(0, job.fraction > 0 ? progressSteps : 0);
    progress_->setValue(static_cast<int>(job.fraction * progressSteps));
  }
  progress_->setVisible(lasting);
  cancel_->setVisible(lasting);
  if (active.empty()) poll_.stop();
}

}  // namespace warplens::gui
