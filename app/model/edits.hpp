// The changes that keep a document whole.
#pragma once

#include "app/model/column_names.hpp"
#include "app/model/document.hpp"

namespace warplens::model {

/// Adds a step to some data. Values for a feeder's fields go to that feeder, which is added if the data has
/// none. A step that measures objects brings their table with it. On a volume it continues the work of
/// `focus`.
NodeId addStep(Document& document, NodeId data, const Descriptor& analysis, const Json& values,
               std::optional<NodeId> focus = {});

/// Gives those of a step's parameters that the form of another analysis has too.
Json sharedParameters(const Node& step, const Descriptor& other);

/// Gives a step's new columns names that are free, and keeps those. `original` has the table's own columns.
void pinColumnNames(Document& document, NodeId step, const NameSet& original);

/// Changes some values of a step or of its feeders, and resets the fields that those clear. If a new column
/// gets another name, all that used the old one follow.
void setParameters(Document& document, NodeId step, const Json& changes, const NameSet& original = {});

/// Has a step read another table, for which `canRead` must hold. If that is made from later steps, this one
/// moves after them.
void setInput(Document& document, NodeId step, const std::string& input, NodeId other);
void setInPlace(Document& document, NodeId step, bool isInPlace);
void switchOff(Document& document, NodeId step, bool isOff);
/// Puts a table's step just before another, or last.
void moveStep(Document& document, NodeId step, std::optional<NodeId> next);

/// Removes a step, or data with its steps. What other data is still made from stays, hidden.
void removeNode(Document& document, NodeId id);

/// Drops the hidden nodes that nothing is made from.
void removeUnused(Document& document);

/// Gives that data, and the tables that are made from it with its columns.
std::vector<NodeId> tablesSharingColumnsOf(const Document& document, NodeId data);

/// Gives a document of just those nodes and all that they are made from.
Document lineageOf(const Document& document, const std::vector<NodeId>& wanted);

}  // namespace warplens::model
