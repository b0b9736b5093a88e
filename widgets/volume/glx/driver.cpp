// This file has a folder of its own, so that Xlib's macros reach no other file of a unity build.
#include "widgets/volume/glx/driver.hpp"

#include <QGuiApplication>
// Qt's headers must come before Xlib's.
#include <GL/glx.h>

namespace warplens::widgets {

bool lacksGlxDriver() {
  const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
  Display* display = x11 != nullptr ? x11->display() : nullptr;
  if (display == nullptr || glXQueryExtension(display, nullptr, nullptr) == False) return false;
  int configurations = 0;
  XFree(static_cast<void*>(glXGetFBConfigs(display, XDefaultScreen(display), &configurations)));
  return configurations == 0;
}

}  // namespace warplens::widgets
