#pragma once

#include <QSpinBox>

#include "app/model/remote.hpp"

namespace warplens::gui {

/// Gives the control for the number of shards, which Settings and Connect both have.
inline QSpinBox* makeShardsBox(int shards) {
  auto* box = new QSpinBox;
  box->setAccessibleName(QObject::tr("Shards"));
  box->setRange(1, model::Remote::mostShards);
  box->setValue(shards);
  return box;
}

inline QString shardsHint() {
  return QObject::tr("This many processes share the data, each with its own GPU.");
}

}  // namespace warplens::gui
