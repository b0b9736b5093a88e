// The changes that decide which step of a volume reads which.
#pragma once

#include "app/model/lines.hpp"

namespace warplens::model {

/// Gives the inputs that a new step starts with, but for those that a feeder has yet to make. It continues
/// the work of `focus`, which is a step of the data or the data itself.
std::map<std::string, Port> defaultInputs(const Document& document, const Descriptor& analysis, NodeId focus);

/// Tells whether a step is on the mask's line, or the channel, that a new one of its kind would be.
bool isAtFocus(const Document& document, NodeId step, NodeId focus);

/// Has the later steps take a new one into account: they read it in place of its data, or within it.
void joinLine(Document& document, NodeId step);
/// Has them do without it. They take the newest other region or mask in its place, if there is one.
void leaveLine(Document& document, NodeId step);

/// With no source, an optional input is left out. A step that continues a line moves to the end of the
/// source's, or branches off if the source is not that end.
void setSource(Document& document, NodeId step, const std::string& input, std::optional<NodeId> source);

/// Puts a step that continues a line just after that node, before all that read it.
void insertAfter(Document& document, NodeId step, NodeId source);
/// Puts it just before another step, if that continues a line of the same kind.
void insertBefore(Document& document, NodeId step, NodeId next);

/// Clears a step's thresholds and ranges, which were meant for other values than it reads now.
void forgetValues(Document& document, NodeId step);
/// Does that for each step whose values are on another scale than before, where they would find nothing or
/// all.
void forgetShiftedValues(const Document& before, Document& document);

}  // namespace warplens::model
