#include "compute/groups/groups.hpp"

#include "compute/expression/evaluate.hpp"
#include "compute/groupby/groupby.hpp"
#include "compute/text/encode.hpp"
#include "tests/compute/messy_tables.hpp"
#include "tests/compute/messy_values.hpp"
#include "tests/support/in_shards.hpp"

namespace warplens::test {
namespace {

/// Gives each statistic that the column has.
std::vector<Measure> everyMeasureOf(const Column& column) {
  std::vector<Measure> measures{{"rows"}};
  const auto add = [&](std::initializer_list<Statistic> statistics) {
    for (const Statistic statistic : statistics) measures.push_back({column.name, statistic, column, 0.37});
  };
  add({Statistic::count, Statistic::distinct, Statistic::min, Statistic::max, Statistic::first,
       Statistic::last});
  if (column.kind != ColumnKind::text) add({Statistic::mean, Statistic::deviation, Statistic::quantile});
  if (column.kind == ColumnKind::number) add({Statistic::sum});
  return measures;
}

/// Groups by all columns but the last, and measures that.
Table measureLastColumn(const Executor& executor, Table table) {
  const Column values = table.columns.back();
  table.columns.pop_back();
  return groupBy(executor, table, everyMeasureOf(values), values.values.size());
}

class ShardedGroups : public TablesTest {
 protected:
  using Work = std::function<Table(const Executor&, const Table&)>;

  void expectSame(const Table& table, const Work& work, const std::vector<int>& counts = {2, 3, 7}) const {
    SCOPED_TRACE(joinWith(",", namesOf(table)));
    const std::string expected = bytesOf(executor(), work(executor(), table));
    for (const int count : counts) {
      inShards(executor(), count, [&](const Executor& rank) {
        EXPECT_TRUE(bytesOf(rank, work(rank, shardOf(rank, table))) == expected) << table.rows() << " rows";
      });
    }
  }

  /// Half of the rows have one key, and nearly each of the others has its own.
  [[nodiscard]] Column skewedKeys(Index rows) const {
    Indices keys = uniformIntegers<Index>(rows, -1'000'000'000, 1'000'000'000, 1);
    for (Index row = 0; row < rows; row += 2) keys[row] = 5;
    return column(keys, "skewed");
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ShardedGroups);

TEST_P(ShardedGroups, KeysOfEveryKindKeepTheirOrder) {
  const Work count = [](const Executor& rank, const Table& keys) {
    return groupBy(rank, keys, {{"rows"}}, keys.rows());
  };
  for (const Index rows : {0, 1, 9, 700}) {
    for (const Table& keys : keyChoices(messyKeys(rows, rows))) expectSame(keys, count, {4});
  }
}

TEST_P(ShardedGroups, ColumnsOfEveryKindHaveTheSameMeasures) {
  for (const Index rows : {0, 2, 300}) {
    const Table messy = messyKeys(rows, 3);
    for (const Column& values : messy.columns) {
      expectSame({{values}}, measureLastColumn, {3});
      expectSame({{messy.columns[0], messy.columns[3], values}}, measureLastColumn, {4});
    }
  }
}

TEST_P(ShardedGroups, SumsAndQuantilesAreExactForFewGroupsAndForMany) {
  constexpr Index rows = 3'001;
  const Column few = column(uniformIntegers<int>(rows, 0, 4, 2), "few");
  for (const Doubles& values : messyColumns<double>(rows)) {
    expectSame({{few, column(values)}}, measureLastColumn, {2});
    expectSame({{skewedKeys(rows), column(values)}}, measureLastColumn, {7});
  }
}

TEST_P(ShardedGroups, GroupsAreSummedInTurnsIfTheirDigitsAreMany) {
  constexpr Index rows = 9'000;
  const Table table{{skewedKeys(rows), column(ofManySizes<double>(rows, -1000, 1000, 4))}};
  const std::string expected = bytesOf(executor(), measureLastColumn(executor(), table));
  inShards(executor(), 3, [&](const Executor& rank) {
    EXPECT_TRUE(bytesOf(rank, measureLastColumn(rank.inPiecesOf(1 << 20), shardOf(rank, table))) == expected);
  });
}

TEST_P(ShardedGroups, OneCommonKeyOverloadsNoRank) {
  const Table table{{skewedKeys(20'000)}};
  inShards(executor(), [&](const Executor& rank) {
    const Table own = shardOf(rank, table);
    const groupby::Homes homes = groupRows(rank, own, own.rows()).homes;
    EXPECT_LT(homes.groupOfArrival().size(), homes.total() * 3 / 2 / rank.shards().count());
  });
}

TEST_P(ShardedGroups, ASelectionMayLeaveGroupsEmpty) {
  const Work measure = [](const Executor& rank, const Table& table) {
    const Selection selected = selectRows(rank, table, {"x > 0.9 and row() > 400"});
    return aggregate(rank, groupRows(rank, {{table.columns[0]}}, table.rows()),
                     everyMeasureOf(table.columns[1]), {selected.flags.data()});
  };
  expectSame({{skewedKeys(1'000), column(uniformReals<double>(1'000, 0, 1, 5))}}, measure);
}

TEST_P(ShardedGroups, APivotHasTheSameCells) {
  for (const Index rows : {0, 3, 500}) {
    Table table = messyKeys(rows, 6);
    table.append(skewedKeys(rows));
    for (const bool hasKeys : {false, true}) {
      const Work work = [&](const Executor& rank, const Table& own) {
        const Table keys = hasKeys ? Table{{own.columns.back(), own.columns[0]}} : Table{};
        return pivot(rank, keys, own.columns[4], everyMeasureOf(own.columns[3]));
      };
      expectSame(table, work, {4});
    }
  }
}

TEST_P(ShardedGroups, ExpressionsReachAcrossSeams) {
  const Work work = [](const Executor& rank, const Table& table) {
    Table derived{{asText(rank, *table.find("real"))}};
    for (const char* text :
         {"row()", "row() * 9007199254740993", "if(row() == 1, high, 0)", "if(row() == 1, na(), sparse)",
          "whole - mean(whole) + median(sparse) * sd(narrow)", "wide == max(wide)", "upper(text)",
          R"(concat(text, "-", narrow, row() % 50))", R"(concat("a"))", "number(text)",
          "per(sum(narrow) / count(), text)", "per(median(sparse) + distinct(real), floor(row() / 3))",
          "per(last(text), real, flag)", "per(max(per(count(), wide)), day)"})
      derived.append(derive(rank, table, {text}));
    return derived;
  };
  for (const Index rows : {0, 2, 400}) expectSame(messyKeys(rows, 7), work);
}

TEST_P(ShardedGroups, ASelectionCountsTheRowsOfAllRanks) {
  const Table table = messyKeys(500, 8);
  for (const char* text : {"0 <= narrow <= 100", "inside(whole, narrow, -1, -1, 9, 0, 0, 200)", "row() < 77",
                           "wide > 9007199254740993", R"(text in ("a", "b"))"}) {
    const Selection whole = selectRows(executor(), table, {text});
    inShards(executor(), [&](const Executor& rank) {
      const Selection own = selectRows(rank, shardOf(rank, table), {text});
      EXPECT_EQ(own.count, whole.count) << text;
      EXPECT_EQ(bytesOf(rank, Array(own.flags)), bytesOf(rank.alone(), Array(whole.flags))) << text;
    });
  }
}

TEST_P(ShardedGroups, TheCommonestValuesAreThoseOfAllRanks) {
  const Column values = column(uniformIntegers<int>(500, -20, 20, 9));
  const auto commonestIn = [](const Executor& where, const Column& own) {
    return joinWith(",", findGroups(where, own, 5).list,
                    [](const Group& group) { return std::format("{}: {}", group.name, group.rows); });
  };
  const std::string expected = commonestIn(executor(), values);
  inShards(executor(), [&](const Executor& rank) {
    EXPECT_EQ(commonestIn(rank, values.withValues(shardOf(rank, values.values))), expected);
  });
}

}  // namespace
}  // namespace warplens::test
