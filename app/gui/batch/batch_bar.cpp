#include "app/gui/batch/batch_bar.hpp"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

#include "app/gui/batch/batch_dialog.hpp"
#include "base/expression/list.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

/// Nothing is left to be guessed, so a file called "007" or "Total" stays a name, and keeps its row.
Json optionsOfWrittenCsv() {
  return {{"delimiter", ","}, {"decimal", "."}, {"header", "yes"}, {"quotes", "text"}, {"skip-footer", 0}};
}

std::optional<FirstStep> chartOfFiles(const std::vector<model::FileResults>& files) {
  const auto whole = std::ranges::find_if(
      files, [](const model::FileResults& file) { return file.errors.empty() && !file.mainNumber.empty(); });
  if (whole == files.end()) return std::nullopt;
  // Each file has one row, so the mean is its value.
  const std::string measure =
      expression::joinList({{"mean(" + expression::quoteName(whole->mainNumber) + ")", whole->mainNumber}});
  return FirstStep{"bars", {{"by", "file"}, {"measure", measure}}};
}

QStringList describeFailures(const std::vector<model::FileResults>& files) {
  constexpr qsizetype mostLines = 3;
  QStringList lines;
  for (const model::FileResults& file : files) {
    if (!file.errors.empty()) lines << toQt(file.name + " failed: " + file.errors.front() + '.');
  }
  if (lines.size() <= mostLines) return lines;
  return lines.first(mostLines - 1) << BatchBar::tr("%1 more failed. The column \"message\" has every cause.")
                                           .arg(lines.size() - mostLines + 1);
}

}  // namespace

BatchBar::BatchBar(Workspace& workspace, widgets::Banner& banner)
    : workspace_(&workspace),
      banner_(&banner),
      activity_(new widgets::ElidingLabel),
      progress_(new QProgressBar),
      resume_(new QPushButton(tr("Continue Batch"))),
      cancel_(new QPushButton(tr("Cancel Batch"))) {
  widgets::withRole(this, "banner");
  progress_->setAccessibleName(tr("Progress of the batch"));
  progress_->setTextVisible(false);
  progress_->setFixedWidth(160);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 4, 6, 4);
  layout->addWidget(activity_, 1);
  layout->addWidget(progress_);
  layout->addWidget(resume_);
  layout->addWidget(cancel_);
  hide();
}

void BatchBar::ask(NodeId id) {
  if (run_ != nullptr) {
    banner_->addNote(tr("A batch is running. Wait for it, or cancel it first."));
    return;
  }
  try {
    BatchDialog dialog(*workspace_, id, window());
    if (dialog.exec() != QDialog::Accepted) return;
    run_ = new BatchRun(dialog.order(), workspace_->jobs());
  } catch (const Error& error) {
    banner_->addError(widgets::asSentence(toQt(error.what())));
    return;
  }
  run_->setParent(this);
  connect(run_, &BatchRun::progressed, this, &BatchBar::showProgress);
  connect(run_, &BatchRun::finished, this, &BatchBar::finish);
  connect(run_, &BatchRun::paused, this, &BatchBar::showPause);
  connect(resume_, &QPushButton::clicked, run_, &BatchRun::resume);
  connect(cancel_, &QPushButton::clicked, run_, &BatchRun::cancel);
  showProgress({});
  show();
}

void BatchBar::showProgress(const QString& stage) {
  const auto done = static_cast<int>(run_->files().size());
  const auto all = static_cast<int>(run_->names().size());
  const bool isAtFile = run_->isTakingFiles() && done < all;
  activity_->setText(isAtFile ? tr("File %1 of %2: ").arg(done + 1).arg(all) + toQt(run_->names()[done]) +
                                    (stage.isEmpty() ? "" : " · " + stage)
                              : tr("Pooling the results"));
  progress_->setRange(0, isAtFile ? all : 0);
  progress_->setValue(done);
  cancel_->setEnabled(isAtFile);
  cancel_->setText(tr("Cancel Batch"));
  cancel_->setToolTip(tr("Stop, and keep the results of the files that are finished"));
  resume_->hide();
}

void BatchBar::showPause(const QString& fault) {
  activity_->setText(tr("The batch waits. %1").arg(widgets::asSentence(fault)));
  cancel_->setEnabled(true);
  if (!run_->isTakingFiles()) {
    cancel_->setText(tr("Discard Results"));
    cancel_->setToolTip(tr("Stop without saving the remaining tables of results"));
  }
  resume_->show();
}

void BatchBar::finish(const model::BatchTables& tables) {
  hide();
  tellOfEnd(tables);
  const std::optional<FirstStep> chart = chartOfFiles(run_->files());
  const bool areWithinReach = run_->host() == workspace_->jobs().engine().host();
  std::exchange(run_, nullptr)->deleteLater();
  for (const auto& [path, rows] : tables.tables) {
    if (rows == 0 || !areWithinReach) continue;
    const bool isPerFile = path == tables.tables.front().path;
    workspace_->open({.name = path.filename(), .path = path, .parameters = optionsOfWrittenCsv()},
                     isPerFile ? chart : std::nullopt);
    if (!isPerFile) workspace_->keepInBackground(workspace_->document().allData().back());
  }
}

void BatchBar::tellOfEnd(const model::BatchTables& tables) {
  const std::vector<model::FileResults>& files = run_->files();
  const Index all = std::ssize(run_->names());
  const Index finished = std::ssize(files) - std::ranges::count_if(files, &model::FileResults::isCancelled);
  QStringList failures = describeFailures(files);
  for (const std::string& error : tables.errors) failures << widgets::asSentence(toQt(error));

  QString ending = finished < all ? tr("The batch was stopped after %1 of %2.")
                                        .arg(toQt(formatCount(finished)), toQt(formatCount(all, "file")))
                                  : tr("The batch of %1 is done.").arg(toQt(formatCount(all, "file")));
  if (!tables.tables.empty()) {
    ending += (finished < all ? tr(" Their results are kept in %1.") : tr(" Its tables are in %1."))
                  .arg(toQt(run_->folder().native()));
  }
  QStringList lines{ending};
  for (const auto& [path, rows] : tables.tables) {
    if (rows == 0) lines << tr("No file gave a row for %1.").arg(toQt(path.filename().native()));
  }
  for (const std::string& note : tables.notes) lines << widgets::asSentence(toQt(note));
  const QString text = (lines + failures).join('\n');
  if (failures.isEmpty()) {
    banner_->addNote(text);
  } else {
    banner_->addError(text);
  }
}

}  // namespace warplens::gui
