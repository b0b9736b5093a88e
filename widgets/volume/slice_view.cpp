#include "widgets/volume/slice_view.hpp"

#include <QMouseEvent>
#include <cmath>
#include <numeric>

#include "base/format.hpp"
#include "base/units.hpp"
#include "widgets/chrome/figure_stage.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/volume/annotations.hpp"

namespace warplens::widgets {
namespace {

Qt::CursorShape cursorFor(bool sideways, bool upAndDown) {
  if (sideways == upAndDown) return sideways ? Qt::SizeAllCursor : Qt::ArrowCursor;
  return sideways ? Qt::SizeHorCursor : Qt::SizeVerCursor;
}

QString describePosition(const Geometry& geometry, const Shape& voxel) {
  QStringList parts;
  for (const double part : geometry.affine()(toVector(voxel)))
    parts << toQt(formatNumber(roundToPrecision(part, std::ranges::min(geometry.spacing) / 2) + 0, 9));
  return parts.join("; ") + ' ' + toQt(formatUnit(geometry.lengthUnit())) +
         (geometry.anatomical ? " (LPS)" : "");
}

}  // namespace

SliceView::SliceView(const Shape& shape, const Geometry& geometry, const SliceLayout& layout, QWidget* parent)
    : ScanView(parent),
      shape_(shape),
      geometry_(geometry),
      layout_(layout),
      viewport_(shape, geometry.spacing, layout) {
  setAttribute(Qt::WA_OpaquePaintEvent);
  setAccessibleName(tr("%1 slice").arg(toQt(layout.title)));
}

void SliceView::setVoxelGeometry(const Geometry& geometry) {
  if (geometry == geometry_) return;
  geometry_ = geometry;
  const SliceViewport before = std::exchange(viewport_, {shape_, geometry.spacing, layout_});
  viewport_.setPose(before.pose());
  viewport_.resize(size());
  redraw();
}

void SliceView::setPose(const SliceViewport::Pose& pose) {
  viewport_.setPose(pose);
  redraw();
}

void SliceView::setContent(SliceContent content) {
  content_ = std::move(content);
  redraw();
}

void SliceView::setPainted(PaintedSlice painted) {
  content_.painted = std::move(painted);
  redrawPaints();
}

void SliceView::setLook(const SliceLook& look, QStringList names) {
  paintNames_ = std::move(names);
  const bool keepsShading = std::exchange(look_, look).shadesLike(look);
  if (keepsShading) {
    redrawPaints();
  } else {
    redraw();
  }
}

void SliceView::setMarks(const Marks& marks) {
  const QPointF before = crosshairPixel();
  marks_ = marks;
  if (crosshairPixel() != before && !rect().contains(crosshairPixel().toPoint()) && !underMouse()) {
    viewport_.pan(crosshairPixel(), QRectF(rect()).center());
    redraw();
  }
  update();
}

void SliceView::setTool(SliceTool* tool) {
  tool_ = tool;
  if (tool != nullptr) connect(tool, &SliceTool::changed, this, qOverload<>(&QWidget::update));
  update();
}

QPointF SliceView::toPixel(Index across, Index up) const {
  return viewport_.toPixel({static_cast<double>(across), static_cast<double>(up)});
}

QPointF SliceView::crosshairPixel() const {
  return toPixel(marks_.crosshair.at(layout_.plane.across), marks_.crosshair.at(layout_.plane.up));
}

std::optional<Index> SliceView::placeAt(QPointF pixel) const {
  const QPointF place = viewport_.toPlace(pixel);
  const Shape voxel = layout_.plane.voxel(std::llround(place.x()), std::llround(place.y()), 0);
  if (content_.values.empty() || !Box{{}, shape_}.contains(voxel)) return std::nullopt;
  return voxel.at(layout_.plane.up) * shape_.at(layout_.plane.across) + voxel.at(layout_.plane.across);
}

Shape SliceView::voxelOf(Index place) const {
  const Index columns = shape_.at(layout_.plane.across);
  return layout_.plane.voxel(place % columns, place / columns,
                             content_.depths.empty() ? content_.position : content_.depths[place]);
}

QString SliceView::readout() const {
  const std::optional<QPointF> pixel = readsCrosshair_ && hasFocus() ? crosshairPixel() : pointer();
  const std::optional<Index> place = pixel ? placeAt(*pixel) : std::nullopt;
  if (!place) return {};
  const Shape voxel = voxelOf(*place);
  QStringList lines{tr("Voxel %1, %2, %3").arg(voxel[0]).arg(voxel[1]).arg(voxel[2])};
  if (geometry_.hasSize() || geometry_.origin != Vector3{}) lines << describePosition(geometry_, voxel);
  const double value = content_.values[*place];
  lines << (std::isnan(value) ? tr("Missing") : tr("Value %1").arg(toQt(formatNumber(value))));
  const auto& [paints, labels] = content_.painted;
  if (!labels.empty() && labels[*place] > 0) lines.back() += tr(" · Object %1").arg(labels[*place]);
  if (const QString name = paints.empty() ? QString() : paintNames_.value(paints[*place]); !name.isEmpty())
    lines.back() += " · " + name;
  return lines.join('\n');
}

SliceView::Hold SliceView::holdAt(QPointF pixel) const {
  if (tool_ && tool_->cursorAt(frame(), pixel) != Qt::ArrowCursor) return {.tool = true};
  Hold hold{marks_.editsCrop ? cropHandles().gripAt(pixel) : std::nullopt};
  if (hold.crop || !marks_.showsCrosshair) return hold;
  constexpr double reach = 4;
  const QPointF offset = pixel - crosshairPixel();
  const bool atMiddle = offset.manhattanLength() <= 3 * reach;
  hold.crosshair.setFlag(Qt::Horizontal, atMiddle || std::abs(offset.x()) <= reach);
  hold.crosshair.setFlag(Qt::Vertical, atMiddle || std::abs(offset.y()) <= reach);
  return hold;
}

void SliceView::pressed(const QMouseEvent& event) {
  hold_ = event.button() == Qt::LeftButton ? holdAt(event.position()) : Hold{};
  if (hold_.tool && tool_) tool_->press(frame(), event.position());
}

void SliceView::released() {
  if (std::exchange(hold_, {}).tool && tool_) tool_->release(frame());
}

// With a tool, a double click is a second press, so that two quick dabs do not reset the view.
void SliceView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (holdAt(event->position()).tool) {
    mousePressEvent(event);
  } else {
    ScanView::mouseDoubleClickEvent(event);
  }
}

void SliceView::menuAsked(std::optional<QPointF> pixel) {
  const QPointF at = pixel.value_or(crosshairPixel());
  Spot spot{marks_.crosshair};
  if (const std::optional<Index> place = placeAt(at)) {
    const auto& [paints, labels] = content_.painted;
    spot = {voxelOf(*place), paints.empty() ? Paint{0} : paints[*place], labels.empty() ? 0 : labels[*place]};
  }
  emit menuRequested(mapToGlobal(at.toPoint()), spot);
}

void SliceView::clicked(QPointF pixel, Qt::KeyboardModifiers modifiers) {
  if (const std::optional<Index> place = placeAt(pixel)) emit picked(voxelOf(*place), modifiers);
}

void SliceView::dragged(QPointF from, const QMouseEvent& event) {
  if (event.buttons().testFlag(Qt::RightButton)) {
    dragWindow(event.position() - from);
  } else if (hold_.tool && tool_) {
    tool_->drag(frame(), event.position());
  } else if (hold_.crop) {
    emit cropDragged(cropHandles().dragged(*hold_.crop, event.position(), shape_));
  } else if (hold_.crosshair != Qt::Orientations()) {
    dragCrosshair(event.position());
  } else {
    viewport_.pan(from, event.position());
    redraw();
  }
}

void SliceView::dragCrosshair(QPointF pixel) {
  const QPointF place = viewport_.toPlace(pixel);
  Shape voxel = marks_.crosshair;
  if (hold_.crosshair.testFlag(Qt::Horizontal)) voxel.at(layout_.plane.across) = std::llround(place.x());
  if (hold_.crosshair.testFlag(Qt::Vertical)) voxel.at(layout_.plane.up) = std::llround(place.y());
  emit crosshairMoved(voxel);
}

// As on a radiologist's screen: rightward widens the window, and downward raises the level.
void SliceView::dragWindow(QPointF move) {
  constexpr double pixelsPerWindow = 250;
  const double level =
      std::midpoint(look_.window.low, look_.window.high) + look_.window.width() * move.y() / pixelsPerWindow;
  const double half = look_.window.width() / 2 * std::exp(move.x() / pixelsPerWindow);
  emit windowDragged({level - half, level + half});
}

void SliceView::hovered() {
  readsCrosshair_ = false;
  const Hold hold = holdAt(pointer().value_or(QPointF(-100, -100)));
  const CropHandles::Grip grip = hold.crop.value_or(CropHandles::Grip{});
  setCursor(cursorFor(grip[0] != 0 || hold.crosshair.testFlag(Qt::Horizontal),
                      grip[1] != 0 || hold.crosshair.testFlag(Qt::Vertical)));
  if (hold.tool) setCursor(tool_->cursorAt(frame(), pointer().value_or(QPointF())));
  update();
}

void SliceView::zoomAt(QPointF pixel, double factor) {
  viewport_.zoomAt(pixel, factor);
  redraw();
}

void SliceView::resetView() {
  viewport_.reset();
  redraw();
}

void SliceView::redraw() {
  shades_ = {};
  redrawPaints();
}

void SliceView::redrawPaints() {
  image_ = {};
  update();
}

void SliceView::drawImage() {
  const double ratio = pixelRatioOf(*this);
  const Index across = shape_.at(layout_.plane.across);
  std::vector<Index> columns(std::lround(std::ceil(width() * ratio)));
  std::vector<Index> rows(std::lround(std::ceil(height() * ratio)));
  for (std::size_t i = 0; i < std::max(columns.size(), rows.size()); ++i) {
    const double middle = (static_cast<double>(i) + 0.5) / ratio;
    const QPointF place = viewport_.toPlace({middle, middle});
    const Index column = std::llround(place.x());
    const Index row = std::llround(place.y());
    if (i < columns.size()) columns[i] = column < across ? column : -1;
    if (i < rows.size()) rows[i] = row < shape_.at(layout_.plane.up) ? row * across : -1;
  }
  const SlicePixels pixels{std::move(columns), std::move(rows), ratio};
  if (shades_.isNull() || shades_.devicePixelRatio() != ratio) shades_ = drawShades(content_, look_, pixels);
  image_ = content_.values.empty() ? shades_ : withPaints(shades_, content_.painted.paints, look_, pixels);
}

void SliceView::paintEvent(QPaintEvent* /*event*/) {
  if (image_.isNull() || image_.devicePixelRatio() != pixelRatioOf(*this)) drawImage();
  QPainter painter(this);
  painter.drawImage(0, 0, image_);
  const bool misses =
      content_.depths.empty() &&
      !marks_.crop.contains(layout_.plane.voxel(marks_.crop.first.at(layout_.plane.across),
                                                marks_.crop.first.at(layout_.plane.up), content_.position));
  if (marks_.crop.shape != shape_) cropHandles().paint(painter, rect(), misses);
  if (marks_.editsCrop && !isStaged(*this)) cropHandles().paintHandles(painter, rect());
  if (marks_.showsCrosshair && !isStaged(*this)) paintCrosshair(painter);
  if (tool_) tool_->paint(painter, frame(), pointer(), isStaged(*this));

  constexpr std::array edges{Qt::AlignLeft | Qt::AlignVCenter, Qt::AlignRight | Qt::AlignVCenter,
                             Qt::AlignTop | Qt::AlignHCenter, Qt::AlignBottom | Qt::AlignHCenter};
  for (std::size_t edge = 0; edge < edges.size(); ++edge)
    paintNote(painter, rect(), edges.at(edge), toQt(layout_.letters.at(edge)));
  paintScaleBar(painter, rect(), viewport_.unitsPerPixel(), geometry_.lengthUnit());
  if (misses) paintNote(painter, rect(), Qt::AlignRight | Qt::AlignTop, tr("Outside the crop"));
  paintNote(painter, rect(), Qt::AlignLeft | Qt::AlignTop, readout());
}

// Its middle is left open, so that it hides nothing of what it points at.
void SliceView::paintCrosshair(QPainter& painter) const {
  constexpr int gap = 8;
  const QPoint at = crosshairPixel().toPoint();
  const auto faint = [](int axis) {
    QColor color = axisColor(axis);
    color.setAlpha(150);
    return color;
  };
  painter.fillRect(QRect(at.x(), 0, 1, std::max(at.y() - gap, 0)), faint(layout_.plane.across));
  painter.fillRect(QRect(at.x(), std::max(at.y() + gap, 0), 1, height()), faint(layout_.plane.across));
  painter.fillRect(QRect(0, at.y(), std::max(at.x() - gap, 0), 1), faint(layout_.plane.up));
  painter.fillRect(QRect(std::max(at.x() + gap, 0), at.y(), width(), 1), faint(layout_.plane.up));
}

void SliceView::resizeEvent(QResizeEvent* /*event*/) {
  viewport_.resize(size());
  redraw();
}

void SliceView::wheelEvent(QWheelEvent* event) {
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    ScanView::wheelEvent(event);
    return;
  }
  // A touchpad sends many small turns.
  const auto [steps, remainder] =
      std::div(wheelRemainder_ + event->angleDelta().y(), QWheelEvent::DefaultDeltasPerStep);
  wheelRemainder_ = remainder;
  if (steps != 0) emit stepped(steps);
}

void SliceView::keyPressEvent(QKeyEvent* event) {
  const QPoint arrow = arrowOf(*event);
  if (!arrow.isNull() && event->modifiers().testFlag(Qt::ShiftModifier)) {
    Shape voxel = marks_.crosshair;
    voxel.at(layout_.plane.across) += layout_.flipAcross ? -arrow.x() : arrow.x();
    voxel.at(layout_.plane.up) += layout_.flipUp ? arrow.y() : -arrow.y();
    readsCrosshair_ = true;
    emit crosshairMoved(voxel);
    return;
  }
  switch (event->key()) {
    case Qt::Key_Up: emit stepped(1); break;
    case Qt::Key_Down: emit stepped(-1); break;
    case Qt::Key_PageUp: emit stepped(10); break;
    case Qt::Key_PageDown: emit stepped(-10); break;
    case Qt::Key_Enter:
    case Qt::Key_Return: clicked(crosshairPixel(), event->modifiers()); break;
    default: ScanView::keyPressEvent(event);
  }
}

}  // namespace warplens::widgets
