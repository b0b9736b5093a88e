#pragma once

#include "compute/expression/evaluate.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {

class ExpressionTest : public BackendTest {
 protected:
  void add(const std::string& name, const auto& values, ColumnKind kind = ColumnKind::number) {
    table.append(column(values, name));
    if (kind != ColumnKind::number) table.columns.back().kind = kind;
  }

  [[nodiscard]] Column derived(const std::string& text) const {
    return derive(executor(), table, {text, "e"});
  }

  [[nodiscard]] Texts cells(const std::string& text) const {
    const Column found = derived(text);
    return cellsOf(found.withValues(toHost(executor(), found.values)));
  }

  [[nodiscard]] Indices selected(const std::string& text) const {
    const Selection selection = selectRows(executor(), table, {text, "e"});
    const auto flags = executor().download(selection.flags);
    Indices rows;
    for (Index row = 0; row < std::ssize(flags); ++row) {
      if (flags[row] != 0) rows.push_back(row);
    }
    EXPECT_EQ(selection.count, std::ssize(rows));
    return rows;
  }

  /// The text with the faulty place in brackets, then the message.
  [[nodiscard]] std::string fault(const std::string& text) const {
    try {
      selectRows(executor(), table, {text, "e"});
    } catch (const ParameterError& error) {
      const TextPlace place = error.place().value_or(TextPlace{});
      return std::string(place.text).insert(place.end, "]").insert(place.begin, "[") + ": " + error.what();
    }
    return "no error";
  }

  Table table;
};

}  // namespace warplens::test
