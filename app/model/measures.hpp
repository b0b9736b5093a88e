// The keys and measures of groups, as the expressions that a form makes and reads back.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/model/column_info.hpp"
#include "base/expression/list.hpp"

namespace warplens::model {

/// It is a way to make a key or a measure of one column.
struct Derivation {
  /// It is also the word for it in a new column's name.
  const char* id;
  const char* label;
  /// The column's name goes between these two.
  const char* opening;
  const char* closing;
  bool (*suits)(const ColumnInfo& column);

  [[nodiscard]] std::string of(const std::string& column) const;
};

/// These are the periods and the parts of a date.
std::span<const Derivation> dateParts();
/// These are the measures of a column, such as its mean.
std::span<const Derivation> columnMeasures();

/// These give the expression under a name that reads well, such as "pickup hour" or "mean fare".
expression::Item keyOf(const std::string& column, const Derivation* part);
expression::Item measureOf(const std::string& column, const Derivation& measure);
expression::Item countOfRows();

struct Derived {
  std::string column;
  /// It is null for the column as it is.
  const Derivation* derivation = nullptr;
};

/// Gives nothing unless the text is a column, or one of those derivations of it.
std::optional<Derived> recognise(const std::string& text, std::span<const Derivation> derivations);

}  // namespace warplens::model
