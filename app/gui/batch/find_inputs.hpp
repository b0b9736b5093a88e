// What a folder stands for in a batch.
#pragma once

#include <stop_token>

#include "app/io/basics/names.hpp"
#include "base/kinds.hpp"

namespace warplens::gui {

struct InputSearch {
  DataKind kind = DataKind::volume;
  /// A folder of images is then one scan, and one of Parquet files one table. DICOM files always are one
  /// scan.
  bool joinsParts = false;
  /// The steps read these for every input, so they are no inputs themselves.
  io::Paths passedOver;
};

/// Gives each file as it is, and for each folder the data of that kind in it, at any depth. Throws Cancelled.
io::Paths findInputs(const io::Paths& chosen, const InputSearch& search, const std::stop_token& stop);

}  // namespace warplens::gui
