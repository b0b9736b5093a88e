// What the user does to a volume's steps, each as one edit that can be undone.
#pragma once

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

/// It is nothing, a node, or a file that is to be read.
using VoxelSource = std::variant<std::monostate, NodeId, std::filesystem::path>;

/// Changes a document so that an input of a step reads the source.
void connectVoxels(model::Document& document, NodeId step, const std::string& input,
                   const VoxelSource& source);
void setVoxelSource(Workspace& workspace, NodeId step, const std::string& input, const VoxelSource& source);

/// Keeps or deletes some of the objects that a step shows. `values` say which, as parameters of the new step.
void pickObjects(Workspace& workspace, NodeId shown, bool keeps, const Json& values);
/// Does that for the rows of a table of objects that meet a condition. It is stored as it is if the new step
/// can test it, and otherwise as a voxel of each object, since labels change with every threshold.
void pickObjectsWhere(Workspace& workspace, NodeId objects, const std::string& condition, bool keeps,
                      QObject& waiter);

/// Gives what the user knows a volume's node by, which tells it from others of its kind.
QString nameOfVoxels(const Workspace& workspace, NodeId id);

/// A volume's views are made of a histogram and a hysteresis, so the last of each has to stay.
bool canRemove(const Workspace& workspace, NodeId step);

}  // namespace warplens::gui
