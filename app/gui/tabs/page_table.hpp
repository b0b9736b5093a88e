#pragma once

#include "app/gui/details/detail_page.hpp"
#include "app/gui/plots/selector.hpp"
#include "app/gui/volume/volume_display.hpp"

namespace warplens::gui {

/// A table's tab has a selector, and a volume's has a display.
struct PageLinks {
  Selector* selector = nullptr;
  VolumeDisplay* display = nullptr;
};

/// This is the window's table from a kind of view to its page of details. It gives null for a kind that has
/// none, or that needs a link which this tab lacks.
DetailPage* makePage(const PageContext& context, const PageLinks& links);

}  // namespace warplens::gui
