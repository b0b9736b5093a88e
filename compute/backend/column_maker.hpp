#pragma once

#include <span>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// It adds columns to a table, and gives where a rule is to write them.
struct ColumnMaker {
  const Executor* executor;
  Index rows;
  Table table;

  template <class T>
  T* adopt(const std::string& name, const Buffer<T>& values, ColumnKind kind = ColumnKind::number) {
    table.columns.push_back({name, Array(values), kind});
    return values.data();
  }

  template <class T>
  T* add(const std::string& name, ColumnKind kind = ColumnKind::number) {
    return adopt(name, executor->allocate<T>(rows), kind);
  }

  template <class T>
  std::array<T*, 3> addForAxes(const std::string& name, ColumnKind kind = ColumnKind::number) {
    return {add<T>(name + "_x", kind), add<T>(name + "_y", kind), add<T>(name + "_z", kind)};
  }

  /// The texts must be sorted. A row's code is the place of its text among them.
  std::int32_t* addText(const std::string& name, std::span<const char* const> texts) {
    auto* codes = add<std::int32_t>(name, ColumnKind::text);
    Dictionary dictionary;
    std::ranges::copy(texts, std::back_inserter(dictionary));
    table.columns.back().dictionary = std::make_shared<const Dictionary>(std::move(dictionary));
    return codes;
  }
};

}  // namespace warplens
