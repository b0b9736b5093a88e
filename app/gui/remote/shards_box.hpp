#pragma once

#include "app/model/remote.hpp"
#include "widgets/forms/spin_box.hpp"

namespace warplens::gui {

/// Gives the control for the number of shards, which Settings and Connect both have.
inline QSpinBox* makeShardsBox(int shards) {
  QSpinBox* box = widgets::spinBox(QObject::tr("Shards"), 1, model::Remote::mostShards);
  box->setValue(shards);
  return box;
}

inline QString shardsHint() {
  return QObject::tr("This many processes share the data, each with its own GPU.");
}

}  // namespace warplens::gui
