// What the window asks in order to draw a volume.
#pragma once

#include <variant>

#include "app/model/column_info.hpp"
#include "app/model/queries/lane.hpp"
#include "base/interval.hpp"
#include "base/reduced_volume.hpp"

namespace warplens::model {

/// It says what is drawn over a volume.
struct OverlaySpec {
  /// It is a mask, labels or a map. With none, nothing is drawn.
  std::optional<Port> port;
  /// With this table of the labels' objects, its selection and one of its columns colour them.
  std::optional<NodeId> objects;
  std::string condition;
  std::string column;
  ObjectPalette palette;
  /// A ramp of colours spans these values of the map or the column. Without, the column has categories.
  std::optional<Interval> range;
};

/// A coarse picture has one pixel for at most this many along each side.
inline constexpr int mostStride = 16;

/// These have a row of pixels after another.
struct SliceAnswer {
  Key key = 0;
  Index position = 0;
  /// Only one in this many rows and columns is there.
  int stride = 1;
  /// It is empty if the query had this key.
  std::vector<double> values;
  /// In a projection, each voxel has its own position.
  std::vector<Index> depths;
  PaintedSlice painted;
  /// It comes with the values, and has those of each channel that is blended.
  std::vector<std::vector<double>> blended;
};

struct SliceQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = SliceAnswer;

  /// The slice shows the data around the crop of this version of it.
  NodeId volume{};
  SlicePlane plane;
  Index position = 0;
  Projection projection = Projection::none;
  OverlaySpec overlay;
  std::optional<Key> knownValues;
  std::vector<NodeId> blended;
  /// Above 1, the answer is a coarse one for a slow link, and has no labels.
  int stride = 1;
};

struct SceneAnswer {
  CellLayout cells;
  Geometry geometry;
  Key key = 0;
  /// It has each cell's mean, and is empty if the query had this key.
  std::vector<float> values;
  /// Those values are the true ones less `offset`, times `scale`, so that a float holds their detail.
  double offset = 0;
  double scale = 1;
  /// It is empty without an overlay.
  CellPaints painted;
};

struct SceneQuery {
  static constexpr Lane lane = Lane::scenes;
  static constexpr bool hasBulkyAnswer = true;
  using Answer = SceneAnswer;

  NodeId volume{};
  OverlaySpec overlay;
  Opacities opacities{};
  /// Then one voxel of an opaque paint fills its cell, so that a speck that is selected can be found.
  bool highlights = false;
  Index mostCells = 1;
  std::optional<Key> knownValues;
};

/// Finds the first voxel along a ray that has an opaque paint, or else one that is seen at all.
struct PickVoxelQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = std::optional<Shape>;

  NodeId volume{};
  OverlaySpec overlay;
  Opacities opacities{};
  Ray ray;
};

struct ObjectPlace {
  /// It is of the object at the voxel, and is 0 if there is none.
  Index label = 0;
  /// It is a voxel of the selected object, if exactly one is selected and it is not that one.
  std::optional<Shape> selected;
};

struct FindObjectQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = ObjectPlace;

  NodeId objects{};
  Shape voxel{};
  std::string condition;
};

/// Gives a voxel inside each selected object.
struct ObjectVoxelsQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = std::vector<Shape>;

  NodeId objects{};
  std::string condition;
};

/// Gives the values that the colours of a column of objects are to span, which leave out the far ones.
struct ColorRangeQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = Interval;

  NodeId objects{};
  std::string column;
};

struct SliceFractions {
  /// The lists start at these indices.
  Shape first{};
  std::array<std::vector<double>, 3> along;
};

/// Gives the share of each slice that is in a step's mask.
struct FractionsQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = SliceFractions;

  NodeId step{};
};

/// It says how thresholds follow from the classes that multi-Otsu finds.
struct ThresholdRecipe {
  int classes = 3;
  /// The outermost class seeds the next one. Otherwise the foreground is that class alone, seeded from its
  /// mean.
  bool growsIntoNext = true;
};

struct ThresholdsQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = Interval;

  /// They are for the values that this step's mask is made from, within its region.
  NodeId step{};
  /// With no recipe, they are fitted to the histogram.
  std::optional<ThresholdRecipe> recipe;
  bool dark = false;
};

struct ThresholdCurve {
  std::vector<double> thresholds;
  std::vector<double> fractions;
  std::vector<double> objects;
};

/// Repeats a step's segmentation with both of its thresholds at each of some values.
struct ThresholdCurveQuery {
  static constexpr Lane lane = Lane::analyses;
  using Answer = ThresholdCurve;

  NodeId step{};
};

}  // namespace warplens::model
