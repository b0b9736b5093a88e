#include "app/gui/volume/tool_link.hpp"

#include <QGuiApplication>

#include "app/model/crop_box.hpp"
#include "app/model/strokes.hpp"
#include "widgets/volume/ruler_tool.hpp"
#include "widgets/volume/solid_tool.hpp"
#include "widgets/volume/stroke_tool.hpp"

namespace warplens::gui {

using model::Role;
using model::ViewKind;
using widgets::StrokeTool;

ToolLink::ToolLink(Workspace& workspace, NodeId volume, VolumeDisplay& display)
    : QObject(&display), workspace_(&workspace), volume_(volume), display_(&display) {
  connect(workspace_, &Workspace::activated, this, &ToolLink::follow);
  for (const auto signal : {&Workspace::parametersChanged, &Workspace::statusChanged}) {
    connect(workspace_, signal, this, [this](NodeId id) {
      if (id == step_) follow();
    });
  }
}

template <class Tool, class Link>
Tool& ToolLink::toolOfType(const Link& link) {
  if (qobject_cast<Tool*>(display_->tool()) == nullptr) {
    auto tool = std::make_unique<Tool>();
    link(tool.get());
    display_->setTool(std::move(tool));
  }
  return *qobject_cast<Tool*>(display_->tool());
}

void ToolLink::follow() {
  const model::Document& document = workspace_->document();
  const NodeId step =
      workspace_->current() == volume_ ? workspace_->activeStep(volume_).value_or(volume_) : volume_;
  view_ = nullptr;
  for (const ViewKind kind : {ViewKind::region, ViewKind::strokes, ViewKind::ruler}) {
    if (view_ == nullptr && document.shows(step) && !document.at(step).isOff)
      view_ = document.at(step).descriptor().findView(kind, DataKind::volume);
  }
  if ((std::exchange(step_, step) != step || view_ == nullptr) && display_->tool() != nullptr)
    display_->setTool(nullptr);
  if (view_ == nullptr) return;
  if (view_->kind == ViewKind::strokes) followStrokes();
  // An earlier result would put the handles back where they were before the last drag.
  const NodeState& state = workspace_->state(step);
  if (state.status != Status::ready || !state.result) return;
  if (const auto* region = std::get_if<model::RegionData>(&state.result->view)) followRegion(*region);
  if (view_->kind == ViewKind::ruler) followRuler(*state.result);
}

void ToolLink::followRegion(const model::RegionData& region) {
  using widgets::SolidTool;
  if (region.solid) {
    toolOfType<SolidTool>([this](SolidTool* tool) {
      connect(tool, &SolidTool::moved, this, &ToolLink::takeSolid);
    }).setSolid(*region.solid);
  } else if (region.takesOutlines) {
    toolOfType<StrokeTool>([this](StrokeTool* tool) {
      tool->setStyle({.tool = Stroke::Tool::loop}, true);
      connect(tool, &StrokeTool::drawn, this, &ToolLink::takeOutline);
    }).setOutlines(model::strokesOf(parameter(Role::strokes)));
  } else {
    display_->setTool(nullptr);
  }
}

void ToolLink::followStrokes() {
  const auto add = [this](const Stroke& stroke) {
    std::vector<Stroke> strokes = model::strokesOf(parameter(Role::strokes));
    strokes.push_back(stroke);
    setParameters({{view_->field(Role::strokes), model::toJson(strokes)}});
  };
  const Json& radius = parameter(Role::radius);
  const Json style{{"tool", parameter(Role::choice)},
                   {"effect", parameter(Role::effect)},
                   {"radius", radius.is_number() && radius >= 0 ? radius : Json(1)},
                   {"points", {0, 0, 0}}};
  toolOfType<StrokeTool>([&](StrokeTool* tool) {
    connect(tool, &StrokeTool::drawn, this, add);
  }).setStyle(model::strokesOf(Json::array({style})).front(), parameter(Role::flat) == true);
}

void ToolLink::followRuler(const model::ResultInfo& result) {
  using widgets::RulerTool;
  const auto move = [this](const Vector3& from, const Vector3& to) {
    setParameters(
        {{view_->field(Role::from), model::toJson(from)}, {view_->field(Role::to), model::toJson(to)}});
  };
  toolOfType<RulerTool>([&](RulerTool* tool) {
    connect(tool, &RulerTool::moved, this, move);
  }).setEnds(result.chosen[view_->field(Role::from)], result.chosen[view_->field(Role::to)]);
}

const Json& ToolLink::parameter(Role role) const {
  return workspace_->document().at(step_).parameters[view_->field(role)];
}

void ToolLink::setParameters(const Json& changes) {
  workspace_->session().setParameters(step_, changes);
}

void ToolLink::takeSolid(const Solid& solid) {
  setParameters(solid.kind == Solid::Kind::box ? cropParameters(*view_, solid.box, display_->volume().shape)
                                               : Json{{view_->field(Role::center), solid.center},
                                                      {view_->field(Role::radius), solid.radius}});
}

// Drawing again on a slice is how an outline is mended, so it replaces those there unless Shift is held.
void ToolLink::takeOutline(const Stroke& outline) {
  std::vector<Stroke> outlines = model::strokesOf(parameter(Role::strokes));
  const int axis = outline.sliceAxis;
  if (!QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier)) {
    std::erase_if(outlines, [&](const Stroke& other) {
      return other.sliceAxis == axis && other.points.front().at(axis) == outline.points.front().at(axis);
    });
  }
  outlines.push_back(outline);
  setParameters({{view_->field(Role::strokes), model::toJson(outlines)}});
}

}  // namespace warplens::gui
