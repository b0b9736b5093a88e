#include "app/gui/shell/status_bar.hpp"

#include <QFileInfo>
#include <QProgressBar>
#include <QPushButton>
#include <format>

#include "app/project/backend_choice.hpp"
#include "app/project/catalogue.hpp"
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

}  // namespace

StatusBar::StatusBar(Session& session, QWidget* parent)
    : QStatusBar(parent),
      jobs_(&session.jobs()),
      backend_(widgets::plainLabel(tr("Looking for a GPU…"))),
      activity_(widgets::plainLabel()),
      selected_(widgets::plainLabel()),
      lastDone_(widgets::plainLabel()),
      progress_(new QProgressBar),
      cancel_(new QPushButton(tr("Cancel"))),
      channel_(*jobs_, Lane::views, Channel::Outdated::finishes) {
  setSizeGripEnabled(false);
  backend_->setAccessibleDescription(tr("Back end"));
  activity_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  activity_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  progress_->setAccessibleName(tr("Progress"));
  progress_->setTextVisible(false);
  progress_->setFixedWidth(140);
  addWidget(backend_);
  addWidget(selected_);
  addWidget(lastDone_);
  selected_->setObjectName("Selected rows");
  selected_->hide();
  addPermanentWidget(activity_, 1);
  addPermanentWidget(progress_);
  addPermanentWidget(cancel_);
  // So that the views do not move when the button appears.
  setMinimumHeight(cancel_->sizeHint().height() + 8);
  progress_->hide();
  cancel_->hide();

  poll_.setInterval(50);
  connect(&poll_, &QTimer::timeout, this, &StatusBar::showProgress);
  connect(jobs_, &Jobs::activityChanged, this, [this] {
    if (!poll_.isActive()) poll_.start();
  });
  connect(cancel_, &QPushButton::clicked, jobs_, &Jobs::cancelAll);
  const auto followSelection = [this, &session](SourceId id) {
    const LiveTable* table = session.selectable(id);
    disconnect(selecting_);
    showSelection(table);
    if (table == nullptr) return;
    selecting_ = connect(table, &LiveTable::selectionChanged, this, [this, table] { showSelection(table); });
  };
  connect(&session, &Session::activated, this, followSelection);
  connect(&session, &Session::sourceOpened, this, [&session, followSelection](SourceId id) {
    if (session.volumeOf(id) == session.current()) followSelection(session.current());
  });
  connect(&session, &Session::sourceClosing, this, [this, &session](SourceId id) {
    if (session.table(id) == shown_) showSelection(nullptr);
  });
  connect(&session, &Session::saved, this,
          [this](const QString& path) { tell(tr("Saved %1").arg(QFileInfo(path).fileName())); });
  connect(&session, &Session::saveCancelled, this,
          [this](const QString& path) { tell(tr("%1 was not saved").arg(QFileInfo(path).fileName())); });
  connect(&session, &Session::sourceClosing, this, &StatusBar::askForBackend, Qt::QueuedConnection);
  followTimes(session);
  connect(jobs_, &Jobs::deviceLost, this, &StatusBar::askForBackend);
  connect(&channel_, &Channel::failed, &session, &Session::failed);
  askForBackend();
}

void StatusBar::followTimes(const Session& session) {
  const auto tellTime = [this, &session](std::optional<StepId> step) {
    const std::optional<double> time = step ? session.state(*step).milliseconds : std::nullopt;
    tell(step && time ? toQt(project::findAnalysis(session.document().at(*step).analysis).title + ": " +
                             formatDuration(*time))
                      : QString());
  };
  connect(&session, &Session::activated, this,
          [&session, tellTime](SourceId id) { tellTime(session.activeStep(id)); });
  connect(&session, &Session::sourceClosing, this, [&session, tellTime](SourceId id) {
    if (id == session.current()) tellTime({});
  });
  connect(&session, &Session::stepTimed, this, [this, &session, tellTime](StepId step) {
    askForBackend();
    if (!session.document().has(step)) return;
    const SourceId owner = session.document().at(step).source;
    // A table's other steps only follow the active one, but a volume's thresholds are dragged whichever is
    // active.
    const bool isWatched = session.table(owner) == nullptr || session.activeStep(owner) == step;
    if (owner == session.current() && isWatched) tellTime(step);
  });
}

void StatusBar::tell(const QString& text) {
  lastDone_->setText(text);
}

void StatusBar::showSelection(const LiveTable* table) {
  shown_ = table;
  selected_->setVisible(table != nullptr && table->selection());
  if (table == nullptr) return;
  if (const auto& selection = table->selection()) {
    selected_->setText(
        tr("%1 of %2 selected")
            .arg(toQt(formatCount(selection->count)), toQt(formatCount(selection->flags.size()))));
  }
}

void StatusBar::askForBackend() {
  const auto describe = [choice = jobs_->backend()](const Executor& executor) {
    std::string name = choice.describe(executor.device());
    if (!executor.onGpu()) return name;
    // Cards are sold by the binary gigabyte.
    const auto gibibytes = [](Index bytes) { return static_cast<double>(bytes) * 0x1p-30; };
    const Index spilled = cuda::memorySpilled();
    return std::format("{}, {:.1f} of {:.1f} GiB{}", name, gibibytes(cuda::memoryInUse()),
                       gibibytes(cuda::budget()),
                       spilled > 0 ? std::format(", {:.1f} more streamed", gibibytes(spilled)) : "");
  };
  channel_.request(tr("Looking for a GPU"), describe,
                   [this](const std::string& text) { backend_->setText(toQt(text)); });
}

void StatusBar::showProgress() {
  const auto& active = jobs_->active();
  const bool lasting = !active.empty() && active.front()->isLasting();
  activity_->clear();
  if (lasting) {
    const auto [stage, fraction] = active.front()->progress();
    activity_->setText(active.front()->title() + (stage.empty() ? "" : " · " + toQt(stage)));
    progress_->setRange(0, fraction > 0 ? progressSteps : 0);
    progress_->setValue(static_cast<int>(fraction * progressSteps));
  }
  progress_->setVisible(lasting);
  cancel_->setVisible(lasting);
  if (active.empty()) poll_.stop();
}

}  // namespace warplens::gui
