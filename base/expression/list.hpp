// Lists of expressions, such as `month(at) as month, shop`.

#pragma once

#include <vector>

#include "base/expression/syntax.hpp"

namespace warplens::expression {

struct Item {
  std::string text;
  /// It is what follows "as", and is empty if nothing does.
  std::string alias;

  /// Gives the alias, or else the column's name or the text itself.
  [[nodiscard]] std::string name() const;
};

/// An item of bare words is the name of a column. Throws UsageError if an item is empty.
std::vector<Item> splitList(const Formula& formula);
/// Gives no item for a text with a fault.
std::vector<Item> trySplitList(const std::string& text);
std::string joinList(const std::vector<Item>& items);

}  // namespace warplens::expression
