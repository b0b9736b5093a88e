#include "compute/dedup/dedup_rows.hpp"

#include "tests/compute/messy_tables.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

class DedupRows : public TablesTest {
 protected:
  void expectNaiveDedup(const Table& keys, bool keepOrder, bool keepMissing) const {
    SCOPED_TRACE(joinWith(",", namesOf(keys)));
    std::vector<Indices> groups;
    Index missing = 0;
    for (const auto& [key, rows] : rowsByKey(keys)) {
      if (keepMissing || !lacksAny(key)) {
        groups.push_back(rows);
      } else {
        missing += std::ssize(rows);
      }
    }
    if (keepOrder) std::ranges::sort(groups);
    const std::vector<int> amounts = uniformIntegers(keys.rows(), -9, 9, 1);
    Indices kept;
    Indices occurrences;
    Indices removed;
    Doubles sums;
    for (const Indices& rows : groups) {
      kept.push_back(rows.front());
      occurrences.push_back(std::ssize(rows));
      removed.insert(removed.end(), rows.begin() + 1, rows.end());
      sums.push_back(0);
      for (const Index row : rows) sums.back() += amounts[row];
    }
    std::ranges::sort(removed);

    const DedupResult found = dedupRows(executor(), keys.columns, keepOrder, keepMissing);
    EXPECT_EQ(executor().download(found.keptRows), kept);
    EXPECT_EQ(executor().download(found.occurrences), occurrences);
    EXPECT_EQ(found.missing, missing);
    EXPECT_EQ(found.removed, std::ssize(removed));
    EXPECT_EQ(executor().download(removedRows(executor(), keys.columns, keepMissing, found.keptRows)),
              removed);
    const Table summed =
        sumOverDuplicates(executor(), keys.columns, false, found.keptRows, {column(amounts)});
    EXPECT_EQ(valuesOf(summed.columns.at(0).values), sums);
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(DedupRows);

TEST_P(DedupRows, AgreesWithANaiveOneOnKeysOfEveryKind) {
  for (const Index rows : {0, 1, 523}) {
    for (const Table& keys : keyChoices(messyKeys(rows, 1))) {
      for (const int options : {0, 1, 2, 3}) expectNaiveDedup(keys, options % 2 == 1, options / 2 == 1);
    }
  }
}

TEST_P(DedupRows, SumsOverUnorderedPairs) {
  const std::vector keys{column(Texts{"a", "b", "", "c", "a", "a"}),
                         column(Texts{"b", "a", "a", "d", "a", "b"})};
  const DedupResult found = dedup(executor(), keys[0], keys[1], {.unordered = true});
  const Column weights = column(Doubles{1, 2, 4, notANumber, 16, 32}, "weight");
  EXPECT_EQ(linesOf(sumOverDuplicates(executor(), keys, true, found.keptRows, {weights})),
            Texts{"weight float64: 16,35,"});
  EXPECT_THAT(errorOf([&] { sumOverDuplicates(executor(), keys, true, found.keptRows, keys); }),
              mentions("[sum]", "text"));
}

}  // namespace
}  // namespace warplens::test
