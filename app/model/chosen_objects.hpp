#pragma once

#include "app/model/document.hpp"

namespace warplens::model {

/// Gives a new table as it is to be added. If its condition picks a scan's objects by their labels, it reads
/// hidden copies of the steps that found them, since a change of those steps gives the labels to others.
Node keepingChosenObjects(Document& document, Node table);

}  // namespace warplens::model
