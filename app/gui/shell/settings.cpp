#include "app/gui/shell/settings.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>

#include "base/error.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

/// "cpu", or a GPU's number. Empty leaves it to the program.
constexpr const char* processorKey = "compute/processor";
constexpr const char* budgetKey = "compute/gpu-memory";
constexpr const char* themeKey = "theme";

}  // namespace

model::Json savedBackendSettings() {
  const QString processor = QSettings().value(processorKey).toString();
  const QString budget = QSettings().value(budgetKey).toString();
  model::Json values = model::Json::object();
  if (processor == "cpu") values["backend"] = "cpu";
  if (processor.toInt() > 0) values["gpu"] = processor.toInt();
  if (!budget.isEmpty()) values["gpu-memory"] = budget.toStdString();
  return values;
}

Qt::ColorScheme savedScheme() {
  return static_cast<Qt::ColorScheme>(QSettings().value(themeKey).toInt());
}

void chooseScheme(Qt::ColorScheme scheme) {
  QSettings().setValue(themeKey, static_cast<int>(scheme));
  widgets::Themes::instance().choose(scheme);
}

SettingsDialog::SettingsDialog(Jobs& jobs, QWidget* parent)
    : QDialog(parent),
      jobs_(&jobs),
      processor_(new QComboBox),
      memory_(new QLineEdit(QSettings().value(budgetKey).toString())),
      fault_(widgets::wrappingLabel({}, "error")),
      channel_(jobs) {
  setWindowTitle(tr("Settings"));
  processor_->setAccessibleName(tr("Compute on"));
  processor_->addItem(tr("The first GPU, or else the CPU"), QString());
  // The saved GPU is listed at once, so that it is not lost if the dialog is closed before the engine
  // answers.
  if (const QString saved = QSettings().value(processorKey).toString(); !saved.isEmpty() && saved != "cpu")
    processor_->addItem(tr("GPU %1").arg(saved), saved);
  channel_.ask(tr("Looking for a GPU"), model::StatusQuery{.listsDevices = true},
               [this](const model::EngineStatus& status) { listGpus(status.gpus); });
  processor_->addItem(tr("The CPU"), QString("cpu"));
  processor_->setCurrentIndex(std::max(0, processor_->findData(QSettings().value(processorKey).toString())));
  memory_->setAccessibleName(tr("GPU memory"));
  memory_->setPlaceholderText(tr("Nine tenths of what is free"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  connect(buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &SettingsDialog::reject);

  auto* layout = new QFormLayout(this);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addRow(tr("&Compute on"), processor_);
  layout->addRow({}, widgets::plainLabel(tr("Takes effect when WarpLens next starts."), "muted"));
  layout->addRow(tr("GPU &memory"), memory_);
  layout->addRow({}, widgets::plainLabel(
                         tr("Such as 6 GB. Larger data is streamed from the computer’s memory."), "muted"));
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
    if (budget != QSettings().value(budgetKey).toString()) {
      jobs_->engine().setBudget(budget.isEmpty() ? std::nullopt
                                                 : std::optional(model::parseBudget(budget.toStdString())));
    }
  } catch (const UsageError&) {
    fault_->setText(tr("Give a size of at least 1 MB, such as 6 GB or 1.5 GB."));
    fault_->show();
    return;
  }
  QSettings().setValue(processorKey, processor_->currentData());
  QSettings().setValue(budgetKey, budget);
  QDialog::accept();
}

}  // namespace warplens::gui
