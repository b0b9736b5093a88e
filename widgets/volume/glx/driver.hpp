#pragma once

namespace warplens::widgets {

/// Tells whether the X server offers GLX though no driver for it is installed. Qt would abort at the first
/// OpenGL context there.
bool lacksGlxDriver();

}  // namespace warplens::widgets
