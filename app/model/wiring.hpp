// Which step of a volume reads which. A line is a step that makes a mask or a volume, and then those that
// each take its place for later steps by refining or preparing it.
#pragma once

#include "app/model/document.hpp"

namespace warplens::model {

/// Gives the kind of a node's main output, when its data is a volume.
PortKind voxelKindOf(const Document& document, NodeId id);

/// Tells whether the steps that read its data are to read it instead.
bool continuesLine(const Descriptor& analysis);

/// The other steps get their region with the mask that they read.
bool takesRegionItself(const Descriptor& analysis);

/// Gives the version of the scan, or of one of its channels, that a step works on or is.
NodeId scanOf(const Document& document, NodeId id);

/// Gives the step whose thresholds the histogram shows while that step is looked at.
std::optional<NodeId> thresholderFor(const Document& document, NodeId id);

/// Gives the inputs that a new step starts with, but for those that a feeder has yet to make. It continues
/// the work of `focus`, which is a step of the data or the data itself.
std::map<std::string, Port> defaultInputs(const Document& document, const Descriptor& analysis, NodeId focus);

/// Has the later steps take a new one into account: they read it in place of its data, or within it.
void joinLine(Document& document, NodeId step);
/// Has them do without it.
void leaveLine(Document& document, NodeId step);

/// Gives the nodes of its data that an input of a step can read.
std::vector<NodeId> sourcesFor(const Document& document, NodeId step, const Input& input);

/// With no source, an optional input is left out.
void setSource(Document& document, NodeId step, const std::string& input, std::optional<NodeId> source);

/// Puts a step that continues a line just before another of that line, if it is one.
void insertBefore(Document& document, NodeId step, NodeId next);

}  // namespace warplens::model
