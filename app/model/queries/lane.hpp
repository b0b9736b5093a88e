#pragma once

#include <cstdint>

namespace warplens::model {

/// Each lane has its own threads and streams, so that work waits only behind work of its own kind.
enum class Lane : std::uint8_t {
  views,     ///< What follows the mouse
  analyses,  ///< Steps that may take long
  files,     ///< Opening and exporting
  tables,    ///< Sorting and summarising
  scenes,    ///< The copy for the 3D view
  folders    ///< Looking at folders, and sending files to and fro
};

/// Over a slow link, such an answer gives way to all others.
template <class Query>
concept HasBulkyAnswer = Query::hasBulkyAnswer;

}  // namespace warplens::model
