// Paths in a project are relative to its folder, so that it can move together with its data.
#pragma once

#include "app/model/document.hpp"

namespace warplens::model {

/// With no link among its folders, so that ".." leads where it seems to.
inline std::filesystem::path withRealFolder(const std::filesystem::path& path) {
  const std::filesystem::path whole = std::filesystem::absolute(path).lexically_normal();
  std::error_code unreadable;
  const std::filesystem::path folder = std::filesystem::weakly_canonical(whole.parent_path(), unreadable);
  return unreadable ? whole : folder / whole.filename();
}

/// The step's parameters, with `convert` applied to those that name a file.
Json withConvertedPaths(const Node& step, const auto& convert) {
  Json parameters = step.parameters;
  for (const Field& field : step.descriptor().fields) {
    if (field.kind == FieldKind::file && parameters.value(field.id, Json()).is_string())
      parameters[field.id] = convert(toString(parameters[field.id]));
  }
  return parameters;
}

}  // namespace warplens::model
