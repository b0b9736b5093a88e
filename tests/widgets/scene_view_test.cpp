#include "widgets/volume/scene_view.hpp"

#include <gmock/gmock.h>

#include "tests/gui/user.hpp"

namespace warplens::test {
namespace {

using widgets::RayCaster;

/// A bright block in one corner of a flipped volume, and a thin sheet at the far end of z.
class Scene : public testing::TestWithParam<RayCaster> {
 protected:
  static constexpr Shape block{5, 24, 5};
  static constexpr Shape sheet{24, 15, 36};

  Scene() {
    constexpr Shape shape{30, 30, 40};
    std::vector<float> values(voxelCount(shape));
    for (Index i = 0; i < std::ssize(values); ++i) {
      const Shape voxel = voxelAt(i, shape);
      const bool isBright =
          Box{{2, 21, 2}, {7, 7, 7}}.contains(voxel) || Box{{20, 15, 33}, {9, 1, 7}}.contains(voxel);
      values[i] = isBright ? 255 : 0;
    }
    const Geometry geometry{.spacing = {2e-6, 2e-6, 1e-6},
                            .origin = {5, 5, 5},
                            .direction = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                            .anatomical = true};
    widgets::CellLook look{.window = {0, 255}};
    look.levels.fill({0, 0, 255, 0});
    look.levels.back() = {0, 255, 0, 140};  // Not quite opaque.
    QObject::connect(&view, &widgets::SceneView::pictureRequested,
                     [this](const widgets::SceneShot& shot) { view.setPicture(canvas.draw(shot)); });
    view.resize(400, 300);
    view.show();
    view.setModel(std::make_shared<widgets::SceneModel>(
                      widgets::colorCells({{{}, shape}, {1, 1, 1}, shape}, values, {}, look), geometry,
                      look.levels, GetParam()),
                  {});
    QTest::qWait(10);
  }

  bool isLit(QPointF pixel) {
    const QColor color = colorAt(view, pixel);
    return color.green() > color.blue() + 30;
  }

  widgets::SceneCanvas canvas;
  widgets::SceneView view;
};

INSTANTIATE_TEST_SUITE_P(, Scene, testing::Values(RayCaster::shader, RayCaster::threads),
                         [](const auto& run) {
                           return run.param == RayCaster::shader ? "shader" : "threads";
                         });

TEST_P(Scene, ShowsEachPartOnItsOwnSideAlsoWhenTurned) {
  const QPointF before = view.toPixel(block);
  EXPECT_GT(before.x(), 200);  // The patient's left, from the front.
  EXPECT_GT(before.y(), view.toPixel(sheet).y());
  EXPECT_TRUE(isLit(before) && isLit(view.toPixel(sheet)));
  EXPECT_FALSE(isLit({400 - before.x(), before.y()}));

  drag(view, {10, 150}, {370, 150});
  waitUntil([&] { return isLit(view.toPixel(block)); });
  EXPECT_LT(view.toPixel(block).x(), 200);
  EXPECT_FALSE(isLit(before));
}

TEST_P(Scene, CutsThroughAVoxelWithPlanes) {
  const QPointF onPlane = view.toPixel({15, 0, 20});
  EXPECT_LT(colorAt(view, onPlane).blue(), 100);
  view.setPlanes(Shape{29, 10, 0});
  EXPECT_GT(colorAt(view, onPlane).blue(), 200);
  EXPECT_FALSE(isLit(view.toPixel(sheet)));  // It lies behind.
}

}  // namespace
}  // namespace warplens::test
