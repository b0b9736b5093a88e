#pragma once

#include "tests/support/scratch_folder.hpp"

namespace warplens::test {

/// Copies the project of that format version into the folder, with its data. Those files never change.
inline std::filesystem::path copySampleProject(const ScratchFolder& folder, int version = 1) {
  std::filesystem::copy(WARPLENS_SAMPLE_PROJECTS "/format-" + std::to_string(version), folder.path());
  return folder / "everything.warplens";
}

/// Does that for the project of format 2 that has a node of every kind.
inline std::filesystem::path copyProjectOfEveryStep(const ScratchFolder& folder) {
  std::filesystem::copy(WARPLENS_SAMPLE_PROJECTS "/format-2-steps", folder.path());
  return folder / "steps.warplens";
}

}  // namespace warplens::test
