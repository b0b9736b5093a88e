#pragma once

#include "app/io/arrays/hdf5_library.hpp"
#include "compute/backend/executor.hpp"
#include "compute/core/volume.hpp"

namespace warplens::io::hdf5 {

/// What a data set's attributes say of its numbers, by the customs of netCDF, Fiji and ilastik.
struct Attributes {
  Rescale rescale;
  /// These stored numbers stand for no value. A long double holds any of them exactly.
  std::vector<long double> fillValues;
  /// Classic netCDF has no unsigned types, and marks the signed ones that stand for them.
  bool isUnsigned = false;
  Geometry geometry;
  /// It has a letter for each dimension, the slowest first, or is empty.
  std::string axes;

  /// The caller must hold the library's lock.
  static Attributes of(hid_t set);

  /// Voxels keep their type and get a slope, unless some are missing, which only floats can be.
  [[nodiscard]] Array trueVoxels(const Executor& executor, const Array& stored) const;
  /// A column stays whole unless it is scaled, and then becomes float64.
  [[nodiscard]] Array trueCells(const Executor& executor, const Array& stored) const;
};

}  // namespace warplens::io::hdf5
