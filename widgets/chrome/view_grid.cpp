#include "widgets/chrome/view_grid.hpp"

#include <QCoreApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QRubberBand>
#include <QSplitter>
#include <QTimer>

#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/view_panel.hpp"

namespace warplens::widgets {
namespace {

constexpr const char* weightKey = "weight";

class Grip : public QLabel {
 public:
  using Handler = std::function<void(QPoint global, bool released)>;

  explicit Grip(Handler handle) : handle_(std::move(handle)) {
    setPixmap(icon("grip").pixmap(10, 16));
    setCursor(Qt::OpenHandCursor);
    setToolTip(ViewGrid::tr("Drag to move this view"));
    setAccessibleName(toolTip());
  }

 protected:
  void mousePressEvent(QMouseEvent* event) override { event->accept(); }
  void mouseMoveEvent(QMouseEvent* event) override { handle_(event->globalPosition().toPoint(), false); }
  void mouseReleaseEvent(QMouseEvent* event) override { handle_(event->globalPosition().toPoint(), true); }

 private:
  Handler handle_;
};

QSplitter* makeSplitter(Qt::Orientation orientation) {
  auto* splitter = new QSplitter(orientation);
  splitter->setHandleWidth(6);
  splitter->setChildrenCollapsible(false);
  return splitter;
}

QSplitter* columnOf(const ViewPanel* panel) {
  return qobject_cast<QSplitter*>(panel->parentWidget());
}

}  // namespace

ViewGrid::ViewGrid(QWidget* parent)
    : QScrollArea(parent),
      columns_(makeSplitter(Qt::Horizontal)),
      target_(new QRubberBand(QRubberBand::Rectangle, this)) {
  setWidget(columns_);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
}

QSplitter* ViewGrid::column(int index) const {
  return qobject_cast<QSplitter*>(columns_->widget(index));
}

QSplitter* ViewGrid::insertColumn(int index) {
  columns_->insertWidget(index, makeSplitter(Qt::Vertical));
  return column(index);
}

QList<QList<ViewPanel*>> ViewGrid::columns() const {
  QList<QList<ViewPanel*>> all(columns_->count());
  for (int across = 0; across < columns_->count(); ++across) {
    for (int down = 0; down < column(across)->count(); ++down)
      all[across] << qobject_cast<ViewPanel*>(column(across)->widget(down));
  }
  return all;
}

QList<ViewPanel*> ViewGrid::panels() const {
  QList<ViewPanel*> all;
  for (const QList<ViewPanel*>& some : columns()) all << some;
  return all;
}

void ViewGrid::arrange(const QList<QList<ViewPanel*>>& columns) {
  for (const QList<ViewPanel*>& some : columns) {
    QSplitter* home = insertColumn(columns_->count());
    for (ViewPanel* panel : some) home->addWidget(panel);
  }
  tidy();
}

void ViewGrid::add(ViewPanel* panel, int weight) {
  panel->setProperty(weightKey, weight);
  addHandles(panel);

  // A lone view of the same kind is joined. Otherwise a column is added while one fits.
  QSplitter* home = nullptr;
  QSplitter* shortest = nullptr;
  for (int index = 0; index < columns_->count(); ++index) {
    QSplitter* one = column(index);
    if (one->count() == 1 && one->widget(0)->property(weightKey) == weight) home = one;
    if (shortest == nullptr || one->count() <= shortest->count()) shortest = one;
  }
  const bool fits = columns_->minimumSizeHint().width() + panel->minimumSizeHint().width() < width();
  if (home == nullptr) home = fits || columns_->count() < 2 ? insertColumn(columns_->count()) : shortest;
  home->addWidget(panel);
  tidy();
  reveal(panel);
}

// It waits for the layout, which passes a new size up through both splitters.
void ViewGrid::reveal(ViewPanel* panel) {
  if (!isVisible()) return;
  QTimer::singleShot(0, panel, [this, panel] {
    for (int level = 0; level < 3; ++level)
      QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    ensureWidgetVisible(panel, 0, 0);
  });
}

void ViewGrid::remove(ViewPanel* panel) {
  panel->setParent(this);  // Which also hides it.
  panel->deleteLater();
  tidy();
}

void ViewGrid::addHandles(ViewPanel* panel) {
  auto* grip = new Grip([this, panel](QPoint global, bool released) {
    const std::optional<Place> place = placeAt(global, panel);
    showPlace(released ? std::nullopt : place);
    if (released && place) moveTo(panel, *place);
  });
  QToolButton* close = iconButton("close", tr("Close this view"));
  connect(close, &QToolButton::clicked, this, [this, panel] { emit closeRequested(panel); });
  panel->prependControl(grip);
  panel->appendButton(close);

  panel->menu().addSeparator();
  QAction* alone = panel->menu().addAction(tr("Show This View Alo&ne"), this, [this, panel] {
    if (enlarged_ == panel) {
      tidy();
    } else {
      enlarge(panel);
    }
  });
  alone->setCheckable(true);
  connect(&panel->menu(), &QMenu::aboutToShow, alone,
          [this, panel, alone] { alone->setChecked(enlarged_ == panel); });
  for (const auto& [label, side] : {std::pair{tr("Move &Left"), Qt::LeftEdge},
                                    {tr("Move &Right"), Qt::RightEdge},
                                    {tr("Move &Up"), Qt::TopEdge},
                                    {tr("Move &Down"), Qt::BottomEdge}}) {
    // Capturing the binding itself makes clang-tidy report modernize-type-traits, wrongly.
    panel->menu().addAction(label, this, [this, panel, edge = side] { shift(panel, edge); });
  }
}

std::optional<ViewGrid::Place> ViewGrid::placeAt(QPoint global, const ViewPanel* moved) const {
  for (ViewPanel* panel : panels()) {
    const QPoint local = panel->mapFromGlobal(global);
    if (!panel->rect().contains(local)) continue;
    const double across = local.x() / static_cast<double>(panel->width()) - 0.5;
    const double down = local.y() / static_cast<double>(panel->height()) - 0.5;
    const bool beside = std::abs(across) > std::abs(down);
    if (panel == moved) return std::nullopt;
    if (beside) return Place{panel, across < 0 ? Qt::LeftEdge : Qt::RightEdge};
    return Place{panel, down < 0 ? Qt::TopEdge : Qt::BottomEdge};
  }
  return std::nullopt;
}

void ViewGrid::showPlace(const std::optional<Place>& place) {
  target_->setVisible(place.has_value());
  if (!place) return;
  const bool beside = place->edge == Qt::LeftEdge || place->edge == Qt::RightEdge;
  const QWidget* shared = beside ? place->neighbour->parentWidget() : place->neighbour;
  const QRect whole(shared->mapTo(this, QPoint()), shared->size());
  QRect half(whole.topLeft(),
             beside ? QSize(whole.width() / 2, whole.height()) : QSize(whole.width(), whole.height() / 2));
  if (place->edge == Qt::RightEdge || place->edge == Qt::BottomEdge)
    half.moveBottomRight(whole.bottomRight());
  target_->setGeometry(half);
  target_->raise();
}

void ViewGrid::moveTo(ViewPanel* panel, const Place& place) {
  QSplitter* home = columnOf(place.neighbour);
  const int after = place.edge == Qt::RightEdge || place.edge == Qt::BottomEdge ? 1 : 0;
  if (place.edge == Qt::LeftEdge || place.edge == Qt::RightEdge) {
    insertColumn(columns_->indexOf(home) + after)->addWidget(panel);
  } else {
    const int index = home->indexOf(place.neighbour) + after;
    // A panel that is there already leaves a gap before it.
    home->insertWidget(columnOf(panel) == home && home->indexOf(panel) < index ? index - 1 : index, panel);
  }
  tidy();
}

// Sideways, a view first leaves its column for one of its own, and then joins the next.
void ViewGrid::shift(ViewPanel* panel, Qt::Edge toward) {
  const QSplitter* home = columnOf(panel);
  const int step = toward == Qt::RightEdge || toward == Qt::BottomEdge ? 1 : -1;
  if (toward == Qt::TopEdge || toward == Qt::BottomEdge) {
    if (auto* next = qobject_cast<ViewPanel*>(home->widget(home->indexOf(panel) + step)))
      moveTo(panel, {next, toward});
  } else if (home->count() > 1) {
    moveTo(panel, {panel, toward});
  } else if (const QSplitter* next = column(columns_->indexOf(columnOf(panel)) + step)) {
    moveTo(panel, {qobject_cast<ViewPanel*>(next->widget(0)), Qt::TopEdge});
  }
}

void ViewGrid::enlarge(ViewPanel* panel) {
  enlarged_ = panel;
  for (QWidget* part : std::initializer_list<QWidget*>{panel, columnOf(panel)}) {
    auto* splitter = qobject_cast<QSplitter*>(part->parentWidget());
    QList<int> sizes(splitter->count(), 0);
    sizes[splitter->indexOf(part)] = 1;
    splitter->setChildrenCollapsible(true);
    splitter->setSizes(sizes);
  }
}

void ViewGrid::tidy() {
  constexpr int unit = 1000;  // Far above any minimum size, so that only the ratios count.
  QList<int> widths;
  enlarged_.clear();
  columns_->setChildrenCollapsible(false);
  for (int index = columns_->count() - 1; index >= 0; --index) {
    QSplitter* one = column(index);
    if (one->count() == 0) {
      delete one;
      continue;
    }
    int weight = 0;
    for (int down = 0; down < one->count(); ++down)
      weight = std::max(weight, one->widget(down)->property(weightKey).toInt());
    widths.prepend(weight * unit);
    one->setChildrenCollapsible(false);
    one->setSizes(QList<int>(one->count(), unit));
  }
  columns_->setSizes(widths);
}

}  // namespace warplens::widgets
