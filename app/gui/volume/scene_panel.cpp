#include "app/gui/volume/scene_panel.hpp"

#include <QCheckBox>
#include <QColorDialog>
#include <QMenu>
#include <QPointer>
#include <QThread>
#include <future>

#include "widgets/forms/combo_box.hpp"
#include "widgets/volume/scene_canvas.hpp"
#include "widgets/volume/scene_view.hpp"
#include "widgets/volume/stroke_tool.hpp"

namespace warplens::gui {

ScenePanel::ScenePanel(Workspace& workspace, VolumeDisplay& display)
    : VolumePanel(tr("3D"), workspace, display),
      jobs_(&workspace.jobs()),
      content_(widgets::compactComboBox(tr("Shown in 3D"))),
      planes_(new QCheckBox(tr("Planes"))),
      view_(new widgets::SceneView),
      reducing_(*jobs_, Channel::Outdated::finishesIfQuick),
      drawing_(*jobs_),
      picking_(*jobs_) {
  widgets::setItems(*content_, {tr("Mask"), tr("Scan"), tr("Both")});
  content_->setToolTip(content_->accessibleName());
  planes_->setToolTip(tr("Show the three slices through the crosshair"));
  addControl(widgets::plainLabel(accessibleName(), "heading"));
  addControl(content_, 1);
  addControl(planes_);
  addToPicture(view_, 1);

  connect(content_, &QComboBox::currentIndexChanged, this, &ScenePanel::changeCells);
  connect(planes_, &QCheckBox::toggled, this, &ScenePanel::invalidate);
  connect(&display, &VolumeDisplay::volumeChanged, this, &ScenePanel::changeCells);
  connect(&display, &VolumeDisplay::overlayChanged, this, [this] {
    if (content() != Content::values) changeCells();
  });
  connect(&display, &VolumeDisplay::settingsChanged, this, &ScenePanel::followSettings);
  connect(&display, &VolumeDisplay::marksChanged, this, &ScenePanel::showMarks);
  connect(jobs_, &Jobs::paused, this, [this] {
    if (isVisible() && !reducing_.isBusy()) view_->setPlanes(planes());
  });
  connect(view_, &widgets::SceneView::pictureRequested, this, &ScenePanel::draw);
  connect(view_, &widgets::SceneView::picked, this, &ScenePanel::pick);
  const auto giveUp = [this] { view_->setStatus(tr("Not updated: click to try again"), true); };
  for (const Channel* channel : {&reducing_, &drawing_}) {
    connect(channel, &Channel::cancelled, this, giveUp);
    connect(channel, &Channel::failed, this, giveUp);
  }
  connect(view_, &widgets::SceneView::retryRequested, this, &ScenePanel::refresh);
  for (const Channel* channel : {&reducing_, &drawing_, &picking_})
    connect(channel, &Channel::failed, &workspace, &Workspace::failed);
  connect(view_, &widgets::SceneView::menuRequested, this, [this](QPoint global) { showMenu(global, {}); });
  connect(&display, &VolumeDisplay::toolChanged, this, &ScenePanel::followTool);
  addFigureOptions();
  showMarks();
}

void ScenePanel::addFigureOptions() {
  whiteGround_ = addAction(tr("&White Background"));
  box_ = addAction(tr("Show the Bo&x"));
  for (QAction* action : {whiteGround_, box_}) {
    action->setCheckable(true);
    action->setChecked(action == box_);
    connect(action, &QAction::toggled, this,
            [this] { view_->setStage(whiteGround_->isChecked(), box_->isChecked()); });
  }
  addAction(tr("Ch&oose a Colour…"), this, [this] {
    const QPointer alive(this);  // Work goes on behind a dialog, and may close the view.
    const QColor color =
        QColorDialog::getColor(color_.isValid() ? color_ : QColor(widgets::foregroundColor), window());
    if (!alive || !color.isValid()) return;
    color_ = color;
    invalidate();
  });
  addAction(tr("Defa&ult Colours"), this, [this] {
    color_ = {};
    invalidate();
  });
  menu().addActions(actions());
}

void ScenePanel::followTool() {
  auto* tool = qobject_cast<widgets::StrokeTool*>(display().tool());
  view_->setDrawsLoops(false);
  if (tool == nullptr) return;
  connect(view_, &widgets::SceneView::looped, tool, &widgets::StrokeTool::cutAlong);
  connect(tool, &widgets::SliceTool::changed, this,
          [this, tool] { view_->setDrawsLoops(tool->cutsThrough()); });
}

ScenePanel::Content ScenePanel::content() const {
  return static_cast<Content>(content_->currentIndex());
}

std::optional<Shape> ScenePanel::planes() const {
  return planes_->isChecked() ? std::optional(display().crosshair()) : std::nullopt;
}

widgets::CellLook ScenePanel::look() const {
  widgets::CellLook look{display().settings().window, display().levels()};
  if (content() != Content::values) look.paints = display().keys().inScene;
  for (widgets::Rgba& paint : look.paints) {
    if (color_.isValid() && paint[3] == PaintKeys::solid) paint = toRgba(color_, PaintKeys::solid);
  }

  // Beside an overlay, the values are only a haze.
  const double most = std::array{0, 220, 60}.at(content_->currentIndex());
  const double ground = display().groundLevel();
  for (int level = 0; widgets::Rgba& color : look.levels) {
    const double above = std::max(level++ / 255.0 - ground, 0.0) / (1 - ground);
    color[3] = static_cast<std::uint8_t>(most * std::pow(above, 0.8));
  }
  return look;
}

bool ScenePanel::showsValues() const {
  return content() != Content::overlay || planes_->isChecked();
}

std::vector<widgets::Legend::Entry> ScenePanel::legendEntries() const {
  std::vector<widgets::Legend::Entry> entries;
  if (content() != Content::values && !color_.isValid()) entries = display().keys().sceneLegend;
  if (showsValues()) entries.insert(entries.begin(), display().levelsEntry());
  return entries;
}

Json ScenePanel::state() const {
  const auto [angles, focus, zoom] = view_->pose();
  return {{"view", "3d"},
          {"content", content_->currentIndex()},
          {"planes", planes_->isChecked()},
          {"angles", {angles.x(), angles.y()}},
          {"focus", {focus.x(), focus.y(), focus.z()}},
          {"zoom", zoom},
          {"white_ground", whiteGround_->isChecked()},
          {"box", box_->isChecked()},
          {"color", color_.isValid() ? color_.name().toStdString() : ""}};
}

void ScenePanel::restore(const Json& state) {
  content_->setCurrentIndex(std::clamp(state.at("content").get<int>(), 0, content_->count() - 1));
  planes_->setChecked(state.at("planes"));
  whiteGround_->setChecked(state.value("white_ground", false));
  box_->setChecked(state.value("box", true));
  color_ = QColor::fromString(state.value("color", ""));
  const auto angles = state.at("angles").get<std::array<double, 2>>();
  const auto focus = state.at("focus").get<std::array<float, 3>>();
  view_->setPose({{angles[0], angles[1]}, {focus[0], focus[1], focus[2]}, state.at("zoom")});
}

void ScenePanel::followSettings() {
  showMarks();
  if (showsValues() && shading_ != std::pair(display().settings().window, display().settings().colorMap))
    invalidate();
}

void ScenePanel::showMarks() {
  view_->setCrosshair(display().settings().showsCrosshair ? std::optional(display().crosshair())
                                                          : std::nullopt);
  if (planes_->isChecked()) jobs_->awaitPause();
}

template <class Use>
auto ScenePanel::withCanvas(const Use& use) const {
  using Answer = std::invoke_result_t<Use, widgets::SceneCanvas&>;
  if (widgets::SceneCanvas::worksOnAnyThread())
    return std::function<Answer()>([canvas = canvas_, use] { return std::invoke(use, *canvas); });
  // The future carries an error to the worker too, which reports it as usual.
  std::packaged_task<Answer()> task([&] { return std::invoke(use, *canvas_); });
  task();
  return std::function<Answer()>([answer = task.get_future().share()] { return answer.get(); });
}

void ScenePanel::makeCanvas() {
  const auto load = [](const std::stop_token& /*stop*/) { return widgets::SceneCanvas::loadOpenGl(); };
  reducing_.run(LocalLane::scenes, tr("Starting OpenGL"), load, [this](bool isLoaded) {
    lacksOpenGl_ = !isLoaded;
    if (isLoaded && !canvas_) canvas_ = std::make_shared<widgets::SceneCanvas>();
    refresh();
  });
}

void ScenePanel::probeDriver() {
  const auto probe = [canvas = canvas_](const std::stop_token& /*stop*/) {
    canvas->probeDriver();
    return std::monostate();
  };
  reducing_.run(LocalLane::scenes, tr("Starting OpenGL"), probe,
                [this](std::monostate /*none*/) { chooseRayCaster(); });
}

void ScenePanel::chooseRayCaster() {
  const auto find = [best = withCanvas(&widgets::SceneCanvas::bestRayCaster)](
                        const std::stop_token& /*stop*/) { return best(); };
  reducing_.run(LocalLane::scenes, tr("Starting OpenGL"), find, [this](widgets::RayCaster caster) {
    caster_ = caster;
    refresh();
  });
}

void ScenePanel::changeCells() {
  needsCells_ = true;
  invalidate();
}

void ScenePanel::refresh() {
  view_->setStatus(lacksOpenGl_ ? tr("3D needs an OpenGL 3.2 driver") : tr("Updating…"));
  if (lacksOpenGl_) return;
  if (!caster_) {
    if (canvas_) {
      probeDriver();
    } else {
      makeCanvas();
    }
    return;
  }
  shading_ = {display().settings().window, display().settings().colorMap};
  latest_ = nullptr;
  reducing_.invalidate();
  reducing_.postpone();
  if (needsCells_) {
    fetchCells();
  } else {
    colorCells();
  }
}

model::SceneQuery ScenePanel::query() const {
  model::SceneQuery query{
      .volume = display().node(), .overlay = display().overlay(), .highlights = display().keys().highlights};
  std::ranges::transform(display().keys().inScene, query.opacities.begin(),
                         [](const widgets::Rgba& color) { return color[3]; });
  return query;
}

void ScenePanel::fetchCells() {
  model::SceneQuery asked = query();
  if (content() == Content::values) asked.overlay = {};
  // The threaded caster's set-up takes a core about a second for four million.
  asked.mostCells = (caster_ == widgets::RayCaster::threads ? std::min(QThread::idealThreadCount(), 4) : 4) *
                    (Index{1} << 22);
  constexpr Index sketchCells = 1 << 18;
  const bool isSketch = !cells_ && !jobs_->engine().host().empty() &&
                        voxelCount(display().volume().box.shape) > 4 * sketchCells;
  if (isSketch) asked.mostCells = sketchCells;
  if (cells_) asked.knownValues = cells_->key;
  reducing_.ask(tr("Reducing for 3D"), asked, [this, isSketch](model::SceneAnswer cells) {
    if (cells.values.empty() && (!values_ || std::ssize(*values_) != voxelCount(cells.cells.shape))) {
      view_->setStatus(tr("Not updated: click to try again"), true);
      return;
    }
    isSketch_ = isSketch;
    if (!cells.values.empty()) values_ = std::make_shared<const std::vector<float>>(std::move(cells.values));
    cells_ = std::make_shared<const model::SceneAnswer>(std::move(cells));
    needsCells_ = false;
    colorCells();
  });
}

void ScenePanel::colorCells() {
  widgets::CellLook scaled = look();
  scaled.window = {(scaled.window.low - cells_->offset) * cells_->scale,
                   (scaled.window.high - cells_->offset) * cells_->scale};
  const auto make = [cells = cells_, values = values_, scaled,
                     caster = caster_.value_or(widgets::RayCaster::threads)](const std::stop_token& stop) {
    return std::make_shared<const widgets::SceneModel>(
        widgets::colorCells(cells->cells, *values, cells->painted, scaled, stop), cells->geometry,
        scaled.levels, caster);
  };
  reducing_.run(LocalLane::scenes, tr("Colouring for 3D"), make,
                [this](std::shared_ptr<const widgets::SceneModel> model) {
                  latest_ = model.get();
                  view_->setModel(std::move(model), planes());
                  if (std::exchange(isSketch_, false)) changeCells();
                });
}

void ScenePanel::draw(const widgets::SceneShot& shot) {
  const auto drawing = withCanvas([shot](widgets::SceneCanvas& canvas) { return canvas.draw(shot); });
  drawing_.run(
      LocalLane::rayCasting, tr("Drawing in 3D"),
      [drawing](const std::stop_token& /*stop*/) { return drawing(); },
      [this](widgets::ScenePicture picture) {
        if (picture.shot.model.get() == latest_) view_->setStatus({});
        view_->setPicture(std::move(picture));
      });
}

void ScenePanel::pick(const Ray& ray, Qt::KeyboardModifiers modifiers) {
  const model::SceneQuery shown = query();
  picking_.ask(tr("Finding the voxel"),
               model::PickVoxelQuery{shown.volume, shown.overlay, shown.opacities, ray},
               [this, modifiers](const std::optional<warplens::Shape>& voxel) {
                 if (voxel) display().pick(*voxel, modifiers);
               });
}

}  // namespace warplens::gui
