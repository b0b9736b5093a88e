// How the later steps follow a column that gets another name.
#pragma once

#include "app/model/column_names.hpp"
#include "app/model/document.hpp"

namespace warplens::model {

/// Changes the names of columns in all that comes after a step.
void renameAfter(Document& document, NodeId step, const expression::Renaming& renaming);

/// Has the later steps follow the names that a change of a step has changed. `old` is null for a new step.
void followRenaming(Document& document, const Node* old, NodeId step);

/// Another column may have taken the name that a step has freed. While that step is off, this other one has a
/// second name, which the step keeps after its own, so that the two columns are never confused.
void setAsideReusedName(Document& document, NodeId step);
void restoreReusedName(Document& document, NodeId step);

}  // namespace warplens::model
