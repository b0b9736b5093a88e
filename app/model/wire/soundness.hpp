// What must hold of a value from another machine before a view may index or allocate by it.
#pragma once

#include "app/model/wire/messages.hpp"

namespace warplens::model {

template <class T>
bool isSound(const T& /*value*/) {
  return true;
}

bool isSound(ScalarType type);
bool isSound(ColumnKind kind);
bool isSound(CalendarPart part);
bool isSound(Closed closed);
bool isSound(Normalize normalize);
bool isSound(ChartForm form);
bool isSound(Status status);

bool isSound(const Solid& solid);
bool isSound(const Categories& categories);
bool isSound(const TableInfo& table);
bool isSound(const VolumeInfo& volume);
bool isSound(const TextGrid& grid);
bool isSound(const TextPlace& place);
bool isSound(const Histogram& histogram);
bool isSound(const HistogramData& counted);
bool isSound(const LinkedHistogram& linked);
bool isSound(const Distribution& distribution);
bool isSound(const ClusterData& clusters);
bool isSound(const SweepData& sweep);
bool isSound(const ChartData& chart);
bool isSound(const CurveData& curve);
bool isSound(const ThresholdCurve& curve);
bool isSound(const ComparedColumn& compared);
bool isSound(const RowPage& page);
bool isSound(const GreyImage& image);
bool isSound(const Density& density);
bool isSound(const ScatterAnswer& scatter);
bool isSound(const SliceAnswer& slice);
bool isSound(const SceneAnswer& scene);
bool isSound(const StagedFile& file);

}  // namespace warplens::model
