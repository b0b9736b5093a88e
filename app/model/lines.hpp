// How the steps of a volume follow from each other. A line is a step that makes a mask or a volume, and then
// those that each take its place for later steps by refining or preparing it.
#pragma once

#include "app/model/document.hpp"

namespace warplens::model {

/// Gives the kind of a node's main output, when its data is a volume.
PortKind voxelKindOf(const Document& document, NodeId id);

/// Gives the input of the mask that an analysis works on, or null.
const Input* maskInputOf(const Descriptor& analysis);
/// Tells whether the steps that read its data are to read it instead.
bool continuesLine(const Descriptor& analysis);
/// The other steps get their region with the mask that they read.
bool takesRegionItself(const Descriptor& analysis);

NodeId startOfLine(const Document& document, NodeId id);
/// A step that would lose the objects' labels goes before those that make them, so it `stopsAtLabels`.
NodeId endOfLine(const Document& document, NodeId id, bool stopsAtLabels = false);
/// Gives the step that has made the mask which a step works on, or the step itself if it works on none.
NodeId originOf(const Document& document, NodeId id);

/// Gives the first that passes the test among a step, the one whose mask it works on, and so on.
std::optional<NodeId> findAlongMasks(const Document& document, NodeId id,
                                     const std::function<bool(NodeId)>& test);

/// Gives the version of the scan, or of one of its channels, that a step works on or is.
NodeId scanOf(const Document& document, NodeId id);

/// Two versions of a volume have values on one scale if they have the same of these.
struct ValueScale {
  NodeId line{};
  std::string shifts;

  auto operator<=>(const ValueScale&) const = default;
};
ValueScale valueScaleOf(const Document& document, NodeId version);

/// Gives the step whose thresholds the histogram shows while that step is looked at.
std::optional<NodeId> thresholderFor(const Document& document, NodeId id);

/// Gives the nodes of its data that an input of a step can read.
std::vector<NodeId> sourcesFor(const Document& document, NodeId step, const Input& input);

}  // namespace warplens::model
