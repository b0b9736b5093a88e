// The checks that the reader of projects and its migrations share.
#pragma once

#include <format>

#include "app/model/node.hpp"
#include "base/error.hpp"

namespace warplens::model {

inline void requireSound(bool holds, std::string_view fault) {
  if (!holds) throw Error(std::format("the project is damaged: {}", fault));
}

inline NodeId idAt(const Json& json, const char* key) {
  const Json& id = json.at(key);
  requireSound(id.is_number_unsigned() && id > 0 && id < (1 << 30),
               std::format("\"{}\" must be a whole number above 0", key));
  return id.get<NodeId>();
}

}  // namespace warplens::model
