// Reading a source for steps that were made earlier, when its file or its reader may have been another.
#pragma once

#include "app/io/read_options.hpp"
#include "app/project/document.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::project {

/// The parameter of the note that a file's data is not as its fingerprint says.
inline constexpr const char* changedNote = "fingerprint";

/// Reads a file, pasted cells or generated data so that the names in the source's steps and selection still
/// mean what they did. It notes whatever differs.
io::Contents readForSteps(const Executor& executor, const Document& document, const Source& source);

}  // namespace warplens::project
