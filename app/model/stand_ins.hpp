// Fitting some data's steps to other files, which stand in for the file of its source.
#pragma once

#include "app/io/basics/names.hpp"
#include "app/model/document.hpp"

namespace warplens::model {

/// A batch's table with a row for each file has this name.
inline constexpr const char* perFileName = "per-file.csv";

/// Every node that reads the source's file then reads `input`, each with its own options, such as a channel.
Document withInput(Document document, NodeId source, const std::filesystem::path& input);

/// Gives each its file name. If two have the same, all get as many of their folders as tell them apart.
std::vector<std::string> namesOfInputs(const io::Paths& inputs);

/// Gives the steps that are shown and can run, of the source and of the data that is made from it.
std::vector<NodeId> stepsFrom(const Document& document, NodeId source);

/// Gives the ids of a step's fields that are thresholds.
std::vector<std::string> thresholdFieldsOf(const Node& step);

/// Gives the steps that have thresholds for the source's file, also the hidden ones.
std::vector<NodeId> thresholdStepsOf(const Document& document, NodeId source);

Document withSuggestedThresholds(Document document, NodeId source);

/// `chosenBy` gives ResultInfo::chosen for a step that leaves a threshold to be suggested.
Document withFixedThresholds(Document document, NodeId source, const std::function<Json(NodeId)>& chosenBy);

}  // namespace warplens::model
