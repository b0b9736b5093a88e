#pragma once

namespace warplens::gui {

/// This option gives a new window the reason why the one before it had to close.
inline constexpr const char* closedBecauseOption = "closed-because";

/// Makes fatal signals clean up. If an open file is cut short, no dialog can be shown any more, so with
/// `reopens` a new window is started, which says so and offers the autosaved work.
void prepareForFatalSignals(bool reopens);

}  // namespace warplens::gui
