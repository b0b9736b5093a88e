#include "app/gui/shell/welcome_page.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileInfo>
#include <QPushButton>

#include "app/gui/help/manual_window.hpp"
#include "app/gui/shell/samples.hpp"
#include "app/gui/support/recent_files.hpp"
#include "app/gui/support/words.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

using widgets::iconLabel;
using widgets::plainLabel;
using widgets::toQt;

constexpr std::array<SampleSize, 4> sampleSizes{
    {{}, {10'000'000, {384, 384, 384}}, {100'000'000, {512, 512, 512}}, {1'000'000'000, {768, 768, 768}}}};

QPushButton* makeCard(const Sample& sample) {
  auto* card = widgets::withRole(new QPushButton, "card");
  card->setAccessibleName(toQt(sample.title));
  card->setAutoDefault(true);
  card->setCursor(Qt::PointingHandCursor);
  card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  card->setFixedHeight(62 + 4 * card->fontMetrics().height());
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins(12, 12, 8, 6);
  layout->setSpacing(4);
  layout->addWidget(iconLabel(sample.icon, 30));
  layout->addWidget(plainLabel(toQt(sample.title), "heading"));
  layout->addWidget(widgets::wrappingLabel(toQt(sample.blurb), "muted"), 1, Qt::AlignTop);
  return card;
}

}  // namespace

WelcomePage::WelcomePage(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      invitation_(plainLabel({}, "heading")),
      connect_(new QPushButton),
      recent_(new QWidget) {
  auto* titles = new QVBoxLayout;
  titles->setSpacing(0);
  titles->addWidget(plainLabel("WarpLens", "title"));
  titles->addWidget(
      plainLabel(tr("Explore tables and 3D scans, with exact answers that follow the mouse."), "muted"));
  auto* heading = new QHBoxLayout;
  heading->setSpacing(14);
  heading->addWidget(iconLabel("warplens", 60));
  heading->addLayout(titles, 1);

  auto* recentLayout = new QVBoxLayout(recent_);
  recentLayout->setContentsMargins({});
  recentLayout->setSpacing(2);
  recent_->setFixedWidth(240);
  auto* files = new QHBoxLayout;
  files->setSpacing(20);
  files->addWidget(makeDropTarget(), 1);
  files->addWidget(recent_, 0, Qt::AlignTop);

  auto* manual = widgets::withRole(new QPushButton(tr("New here? Read the manual")), "link");
  manual->setAutoDefault(true);
  manual->setCursor(Qt::PointingHandCursor);
  connect(manual, &QPushButton::clicked, this, [this] { ManualWindow::open(*window()); });

  auto* column = new QWidget;
  column->setMaximumWidth(920);
  auto* rows = new QVBoxLayout(column);
  rows->setSpacing(26);
  rows->addStretch(2);
  rows->addLayout(heading);
  rows->addLayout(files);
  rows->addLayout(makeSamples(workspace));
  rows->addWidget(manual, 0, Qt::AlignHCenter);
  rows->addStretch(3);

  auto* centered = new QHBoxLayout(this);
  centered->addStretch();
  centered->addWidget(column, 100);
  centered->addStretch();
}

QWidget* WelcomePage::makeDropTarget() {
  auto* open = widgets::withRole(new QPushButton(tr("Open a file…")), "primary");
  open->setAutoDefault(true);  // So that Enter presses it.
  connect(open, &QPushButton::clicked, this, &WelcomePage::openRequested);
  auto* folder = new QPushButton(tr("Open a folder…"));
  folder->setAutoDefault(true);
  connect(folder, &QPushButton::clicked, this, &WelcomePage::folderRequested);
  connect_->setAutoDefault(true);
  connect(connect_, &QPushButton::clicked, this, &WelcomePage::connectRequested);
  auto* buttons = new QHBoxLayout;
  buttons->addStretch();
  buttons->addWidget(open);
  buttons->addWidget(folder);
  buttons->addWidget(connect_);
  buttons->addStretch();
  dropTarget_ = widgets::withRole(new QFrame, "drop");
  auto* layout = new QVBoxLayout(dropTarget_);
  layout->setContentsMargins(16, 26, 16, 26);
  layout->setSpacing(8);
  for (QWidget* part : std::initializer_list<QWidget*>{
           iconLabel("open", 40), invitation_,
           plainLabel(tr("CSV, Excel, Parquet, NumPy, HDF5, DICOM, NIfTI, TIFF and more"), "muted")}) {
    layout->addWidget(part, 0, Qt::AlignHCenter);
  }
  layout->addLayout(buttons);
  return dropTarget_;
}

QLayout* WelcomePage::makeSamples(Workspace& workspace) {
  auto* sizes = new QComboBox;
  sizes->setAccessibleName(tr("Size of a sample"));
  for (const SampleSize& size : sampleSizes)
    sizes->addItem(tr("%1, or %2³ voxels").arg(toQt(formatCount(size.rows, "row"))).arg(size.shape[0]));

  auto* heading = new QHBoxLayout;
  heading->addWidget(plainLabel(tr("Or try a sample"), "heading"), 1);
  heading->addWidget(plainLabel(tr("Size"), "muted"));
  heading->addWidget(sizes);

  auto* cards = new QHBoxLayout;
  for (const Sample& sample : samples()) {
    if (sample.blurb.empty()) continue;
    QPushButton* card = makeCard(sample);
    connect(card, &QPushButton::clicked, this,
            [&workspace, &sample, sizes] { sample.open(workspace, sampleSizes.at(sizes->currentIndex())); });
    cards->addWidget(card, 1);
  }
  auto* layout = new QVBoxLayout;
  layout->setSpacing(10);
  layout->addLayout(heading);
  layout->addLayout(cards);
  return layout;
}

void WelcomePage::showMachine(const std::string& host) {
  const QString server = shortened(host, 28);
  invitation_->setText(host.empty() ? tr("Drop a table or a volume here, or paste cells")
                                    : tr("Open a file on %1, or drop one here to send it there").arg(server));
  connect_->setText(host.empty() ? tr("Connect to a server…") : tr("Change the server…"));
  const QStringList paths = recentFiles(host).entries();
  qDeleteAll(recent_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
  recent_->layout()->addWidget(plainLabel(tr("Recent files"), "heading"));
  for (const QString& path : paths) {
    const QString name =
        fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, recent_->maximumWidth() - 16);
    auto* link = widgets::withRole(new QPushButton(widgets::withoutMnemonics(name)), "link");
    link->setToolTip(widgets::plainToolTip(path));
    link->setAutoDefault(true);
    link->setCursor(Qt::PointingHandCursor);
    connect(link, &QPushButton::clicked, this, [this, path] { emit fileChosen(path); });
    recent_->layout()->addWidget(link);
  }
  recent_->setVisible(!paths.isEmpty());
}

void WelcomePage::setDropping(bool dropping) {
  widgets::setStyleFlag(dropTarget_, "hot", dropping);
}

}  // namespace warplens::gui
