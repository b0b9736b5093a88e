#pragma once

#include <cstdint>

namespace warplens::gui {

/// It says whose file a path names, while the engine is on a server.
enum class Machine : std::uint8_t {
  thisComputer,
  server,
  either  ///< As for a program's argument, or a recent file
};

}  // namespace warplens::gui
