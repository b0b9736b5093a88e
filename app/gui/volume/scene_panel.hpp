#pragma once

#include "app/gui/session/workspace.hpp"
#include "app/gui/volume/volume_panel.hpp"
#include "widgets/volume/scene_model.hpp"

class QCheckBox;
class QComboBox;

namespace warplens::widgets {
class SceneCanvas;

class SceneView;
struct SceneShot;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Feeds a SceneView with a reduced copy. It waits for a pause, so that it never slows a drag.
class ScenePanel : public VolumePanel {
  Q_OBJECT

 public:
  ScenePanel(Workspace& workspace, VolumeDisplay& display);

  [[nodiscard]] Json state() const override;
  void restore(const Json& state) override;

 protected:
  [[nodiscard]] std::vector<widgets::Legend::Entry> legendEntries() const override;
  void refresh() override;

 private:
  enum class Content : std::uint8_t { overlay, values, both };

  [[nodiscard]] Content content() const;
  [[nodiscard]] std::optional<warplens::Shape> planes() const;
  [[nodiscard]] widgets::CellLook look() const;
  [[nodiscard]] bool showsValues() const;
  void addFigureOptions();
  void followTool();
  void followSettings();
  void showMarks();
  /// Gives a worker the answer of `use(canvas)`. With a driver that allows no other thread, it is found now.
  template <class Use>
  auto withCanvas(const Use& use) const;
  void makeCanvas();
  void probeDriver();
  void chooseRayCaster();
  [[nodiscard]] model::SceneQuery query() const;
  void fetchCells();
  void colorCells();
  void changeCells();
  void draw(const widgets::SceneShot& shot);
  void pick(const Ray& ray, Qt::KeyboardModifiers modifiers);

  Jobs* jobs_;
  QComboBox* content_;
  QCheckBox* planes_;
  widgets::SceneView* view_;
  QAction* whiteGround_ = nullptr;
  QAction* box_ = nullptr;
  /// If it is valid, all that is opaque has it.
  QColor color_;
  bool lacksOpenGl_ = false;
  std::shared_ptr<widgets::SceneCanvas> canvas_;
  std::optional<widgets::RayCaster> caster_;
  /// The values are kept apart from the rest, since they come only when they have changed.
  std::shared_ptr<const std::vector<float>> values_;
  std::shared_ptr<const model::SceneAnswer> cells_;
  bool needsCells_ = true;
  /// The cells are a quick first copy over a network, and the full one is to follow.
  bool isSketch_ = false;
  /// Of the copy that was last asked for.
  std::pair<Interval, int> shading_;
  /// Null until that has come.
  const widgets::SceneModel* latest_ = nullptr;
  Channel reducing_;
  Channel drawing_;
  Channel picking_;
};

}  // namespace warplens::gui
