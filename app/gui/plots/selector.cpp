#include "app/gui/plots/selector.hpp"

#include "widgets/chrome/legend.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::gui {

using widgets::Brush;

Selector::Selector(LiveTable& table, QObject* parent) : QObject(parent), table_(&table) {
  connect(table_, &LiveTable::conditionChanged, this, [this] {
    if (!isCurrent()) endTyping();
  });
}

void Selector::setTool(Tool tool) {
  tool_ = tool;
  emit toolChanged(tool);
}

Brush* Selector::attach(widgets::Plot* plot, const Conditions& conditions) {
  auto* brush = new Brush(plot);
  brush->setTool(tool_);
  connect(this, &Selector::toolChanged, brush, &Brush::setTool);
  connect(table_, &LiveTable::conditionChanged, brush, [this, brush] {
    if (owner_ != brush || !isCurrent()) brush->clear();
  });
  connect(brush, &Brush::started, this,
          [this, brush](Qt::KeyboardModifiers modifiers) { begin(brush, modifiers); });
  connect(brush, &Brush::regionChanged, this,
          [this, conditions](const widgets::Region& region) { update(conditions.within(region)); });
  const auto at = [plot, conditions](QPointF pixel) {
    const std::string beyond = plot->keyOfEdgeNoteAt(pixel);
    return beyond.empty() ? conditions.at(pixel) : beyond;
  };
  connect(brush, &Brush::clicked, this,
          [this, at](QPointF pixel, Qt::KeyboardModifiers modifiers) { choose(at(pixel), modifiers); });
  plot->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(plot, &QWidget::customContextMenuRequested, this,
          [this, plot, at](QPoint pixel) { emit menuRequested(plot, at(pixel), plot->mapToGlobal(pixel)); });
  connect(brush, &Brush::clickRetracted, this, [this] {
    if (std::exchange(retractable_, false) && isCurrent()) table_->selectNow(base_);
  });
  return brush;
}

void Selector::attach(widgets::Legend* legend) {
  connect(legend, &widgets::Legend::chosen, this, &Selector::choose);
  legend->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(legend, &QWidget::customContextMenuRequested, this, [this, legend](QPoint pixel) {
    emit menuRequested(legend, legend->keyAt(pixel), legend->mapToGlobal(pixel));
  });
}

void Selector::choose(const std::string& condition, Qt::KeyboardModifiers modifiers) {
  if (!condition.empty()) begin(nullptr, modifiers);
  update(condition);
  retractable_ = !condition.empty();
}

void Selector::beginTyping() {
  if (typing_ || mode_ == model::Combine::replace) return;
  begin(nullptr, {});
  typing_ = true;
}

void Selector::type(const std::string& part) {
  if (expression::tryParse(part)) {
    update(part);
    return;
  }
  // By itself, so that its fault is told in its own terms.
  made_ = part.find_first_not_of(' ') == std::string::npos ? base_ : part;
  table_->select(made_);
}

void Selector::begin(const Brush* brush, Qt::KeyboardModifiers modifiers) {
  owner_ = brush;
  base_ = table_->applied();
  combining_ = modifiers.testFlag(Qt::ControlModifier) ? model::Combine::add : mode_;
  retractable_ = typing_ = false;
}

void Selector::update(const std::string& part) {
  if (part.empty()) return;
  made_ = model::combine(base_, combining_, part);
  if (typing_) {
    table_->select(made_);
  } else {
    table_->selectNow(made_);
  }
}

std::vector<model::Position> positionsOf(const widgets::Region& region, Qt::Orientation axis) {
  const auto along = [axis](QPointF point) { return axis == Qt::Horizontal ? point.x() : point.y(); };
  std::vector<model::Position> positions;
  positions.reserve(region.corners.size());
  for (qsizetype i = 0; i < region.corners.size(); ++i)
    positions.push_back({along(region.corners[i]), along(region.pixelSizes[i])});
  return positions;
}

}  // namespace warplens::gui
