#include "app/gui/details/detail_page.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>

#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

DetailPage::DetailPage(const QString& title)
    : header_(new QWidget), note_(widgets::withRole(new widgets::ElidingLabel, "muted")) {
  setAccessibleName(title);
  for (QWidget* row : std::initializer_list<QWidget*>{this, header_})
    (new QHBoxLayout(row))->setContentsMargins({});

  qobject_cast<QHBoxLayout*>(header_->layout())->addWidget(note_, 1);
}

DetailPage::~DetailPage() {
  delete header_;
}

void DetailPage::invalidate() {
  stale_ = !isVisible();
  if (!stale_) refresh();
}

bool DetailPage::copy() {
  const QString text = copiedText();
  if (!text.isEmpty()) QApplication::clipboard()->setText(text);
  return !text.isEmpty();
}

void DetailPage::showEvent(QShowEvent* /*event*/) {
  if (std::exchange(stale_, false)) refresh();
}

void DetailPage::setNote(const QString& text) {
  note_->setText(text);
  note_->setToolTip(widgets::plainToolTip(text));
}

void DetailPage::addControl(QWidget* control) {
  header_->layout()->addWidget(control);
}

void DetailPage::addPart(QWidget* part, int stretch) {
  qobject_cast<QHBoxLayout*>(layout())->addWidget(part, stretch);
}

void DetailPage::watch(const Channel& channel) {
  const auto giveUp = [this](const QString& why) {
    stale_ = true;
    setNote(tr("Not updated: %1").arg(why));
  };
  connect(&channel, &Channel::cancelled, this, [giveUp] { giveUp(tr("cancelled")); });
  connect(&channel, &Channel::failed, this,
          [giveUp](const Failure& failure) { giveUp(widgets::toQt(failure.message)); });
}

ResultPage::ResultPage(const PageContext& context)
    : DetailPage(widgets::toQt(context.view.title)), workspace_(&context.workspace), step_(context.step) {
  setNote(widgets::toQt(context.view.note));
  connect(workspace_, &Workspace::resultChanged, this, [this](NodeId id) {
    if (id == step_) invalidate();
  });
}

void ResultPage::refresh() {
  if (const auto result = workspace_->state(step_).result) showResult(*result);
}

}  // namespace warplens::gui
