// What the analyses that make or measure objects share.
#pragma once

#include "app/analyses/volumes/support/segmenting.hpp"

namespace warplens::analyses {

/// Takes a volume for labels if it has several values other than 0, and leaves any other as it is.
Value asMaskOrLabels(const Executor& executor, const Volume& file);

/// Gives the result of a step whose output is those labels.
Result describeLabels(const Executor& executor, const Foreground& foreground, const Labeling& objects);

/// Gives a row for each object, with the values of `scan`, which must have the foreground's voxels.
Table tabulateObjects(const Executor& executor, const Foreground& foreground, const Labeling& objects,
                      const Volume& scan);

/// Makes that table the output of a result, and the labels, the mask and the surface its extras.
void addObjectTable(const Executor& executor, const Foreground& foreground, const Labeling& objects,
                    const Volume& scan, Result& result);

/// These are the outputs and the views that go with the two kinds of result.
std::vector<model::Output> labelOutputs();
std::vector<model::Output> objectTableOutputs();
std::vector<model::View> objectViews(const std::string& labelsOutput = {});

Field depthField(std::string id, std::string label, Json defaultValue);

}  // namespace warplens::analyses
