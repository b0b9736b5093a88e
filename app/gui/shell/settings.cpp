#include "app/gui/shell/settings.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

#include "app/gui/jobs/saved_settings.hpp"
#include "app/gui/remote/shards_box.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/table/clipboard.hpp"

namespace warplens::gui {
namespace {

constexpr const char* themeKey = "theme";

}  // namespace

Qt::ColorScheme savedScheme() {
  return static_cast<Qt::ColorScheme>(QSettings().value(themeKey).toInt());
}

SettingsDialog::SettingsDialog(Jobs& jobs, QWidget* parent)
    : QDialog(parent),
      jobs_(&jobs),
      processorKey_(keyFor(jobs.engine().host(), processorKey)),
      budgetKey_(keyFor(jobs.engine().host(), budgetKey)),
      theme_(new QComboBox),
      guard_(new QCheckBox(tr("&Guard text against running as a formula"))),
      processor_(new QComboBox),
      memory_(new QLineEdit(QSettings().value(budgetKey_).toString())),
      shards_(makeShardsBox(jobs.engine().remote().shards)),
      fault_(widgets::wrappingLabel({}, "error")),
      channel_(jobs) {
  const QString host = widgets::toQt(jobs.engine().host());
  setWindowTitle(host.isEmpty() ? tr("Settings") : tr("Settings for %1").arg(host));
  theme_->setAccessibleName(tr("Theme"));
  theme_->addItems({tr("As the system"), tr("Light"), tr("Dark")});  // This is the order of Qt::ColorScheme.
  theme_->setCurrentIndex(static_cast<int>(savedScheme()));
  guard_->setToolTip(tr("Put an apostrophe before text that a spreadsheet would take for a formula"));
  guard_->setChecked(widgets::guardsFormulas());
  processor_->setAccessibleName(tr("Compute on"));
  processor_->addItem(tr("The first GPU, or else the CPU"), QString());
  // The saved GPU is listed at once, so that it is not lost if the dialog is closed before the engine
  // answers.
  if (const QString saved = QSettings().value(processorKey_).toString(); !saved.isEmpty() && saved != "cpu")
    processor_->addItem(tr("GPU %1").arg(saved), saved);
  channel_.ask(tr("Looking for a GPU"), model::StatusQuery{.listsDevices = true},
               [this](const model::EngineStatus& status) { listGpus(status.gpus); });
  processor_->addItem(tr("The CPU"), QString("cpu"));
  processor_->setCurrentIndex(std::max(0, processor_->findData(QSettings().value(processorKey_).toString())));
  memory_->setAccessibleName(tr("GPU memory"));
  memory_->setPlaceholderText(tr("Nine tenths of what is free"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  widgets::withRole(buttons->button(QDialogButtonBox::Ok), "primary");
  connect(buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &SettingsDialog::reject);

  auto* layout = new QFormLayout(this);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addRow(tr("&Theme"), theme_);
  layout->addRow(tr("Exports"), guard_);
  layout->addRow(tr("&Compute on"), processor_);
  layout->addRow({}, widgets::plainLabel(tr("Takes effect when WarpLens next starts."), "muted"));
  layout->addRow(tr("GPU &memory"), memory_);
  layout->addRow({}, widgets::plainLabel(
                         tr("Such as 6 GB. Larger data is streamed from the computer’s memory."), "muted"));
  layout->addRow(tr("S&hards"), shards_);
  layout->addRow({}, widgets::plainLabel(shardsHint(), "muted"));
  layout->addRow({}, fault_);
  layout->addRow(buttons);
  fault_->hide();
}

void SettingsDialog::listGpus(const std::vector<model::GpuInfo>& gpus) {
  const QVariant chosen = processor_->currentData();
  while (processor_->count() > 2) processor_->removeItem(1);
  for (const auto& [number, name, memory] : gpus) {
    processor_->insertItem(
        processor_->count() - 1,
        tr("GPU %1: %2, %3").arg(number).arg(widgets::toQt(name), widgets::toQt(formatBytes(memory))),
        QString::number(number));
  }
  processor_->setCurrentIndex(std::max(0, processor_->findData(chosen)));
}

void SettingsDialog::accept() {
  const QString budget = memory_->text().trimmed();
  try {
    // Left as it was, it must not undo a budget from the command line.
    if (budget != QSettings().value(budgetKey_).toString()) {
      jobs_->engine().setBudget(budget.isEmpty() ? std::nullopt
                                                 : std::optional(model::parseBudget(budget.toStdString())));
    }
  } catch (const UsageError&) {
    fault_->setText(tr("Give a size of at least 1 MB, such as 6 GB or 1.5 GB."));
    fault_->show();
    return;
  }
  QSettings().setValue(processorKey_, processor_->currentData());
  QSettings().setValue(budgetKey_, budget);
  widgets::setGuardsFormulas(guard_->isChecked());
  applyTheme();
  applyShards();
  QDialog::accept();
}

void SettingsDialog::applyTheme() {
  const auto scheme = static_cast<Qt::ColorScheme>(theme_->currentIndex());
  // Left as it was, it must not undo a theme from the command line.
  if (scheme == savedScheme()) return;
  QSettings().setValue(themeKey, static_cast<int>(scheme));
  widgets::Themes::instance().choose(scheme);
}

void SettingsDialog::applyShards() {
  EngineLink& engine = jobs_->engine();
  model::Remote remote = engine.remote();
  if (std::exchange(remote.shards, shards_->value()) == shards_->value()) return;
  QSettings().setValue(keyFor(remote.host, shardsKey), remote.shards);
  // A server or a launcher that the user has not agreed to yet still waits for Connect.
  const bool awaitsConsent = remote.isElsewhere() && engine.link().phase == LinkState::Phase::offline;
  engine.setRemote(remote);
  if (!awaitsConsent) engine.openLink();
}

}  // namespace warplens::gui
