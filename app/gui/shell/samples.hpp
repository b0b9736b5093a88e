#pragma once

#include <span>

#include "app/gui/session/workspace.hpp"
#include "base/geometry.hpp"

namespace warplens::gui {

struct SampleSize {
  Index rows = 1'000'000;
  Shape shape{256, 256, 256};
};

/// Generated data that opens with an analysis already running.
struct Sample {
  /// The generator's kind.
  std::string kind;
  std::string title;
  Json options = Json::object();
  FirstStep first;
  /// These two are for its card on the welcome page. Without them, only `--sample` opens it.
  std::string blurb;
  std::string icon;

  void open(Workspace& workspace, const SampleSize& size) const;
};

std::span<const Sample> samples();

}  // namespace warplens::gui
