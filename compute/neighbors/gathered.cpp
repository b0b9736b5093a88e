#include "compute/neighbors/gathered.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/shards/gathering.hpp"

namespace warplens::neighbors {
namespace {

/// Gives an empty tree to all ranks but the first. The copy of the rows is freed on return.
Tree treeOfAllRows(const Executor& executor, const Stage& stage, const std::vector<Column>& columns,
                   clustering::Points measured) {
  const bool isFirst = executor.shards().isFirst();
  const Range wanted{0, isFirst ? measured.partition.total() : 0};
  const Table all = fetchRange(executor, Table{columns}, wanted);
  measured.incomplete = fetchRange(executor, measured.incomplete, wanted);
  measured.partition = Shards().evenly(wanted.size());
  return isFirst ? buildTree(executor.alone(), stage, all.columns, measured) : Tree();
}

}  // namespace

void searchOnFirstRank(const Executor& executor, const Stage& stage, const std::vector<Column>& columns,
                       const clustering::Points& measured,
                       const std::function<void(const Executor& alone, const Tree& tree)>& search) {
  const Index rows = measured.partition.total();
  if (rows > mostRows) {
    throw ParameterError("where",
                         std::format("neighbours are found among at most {}", formatCount(mostRows, "row")));
  }
  const std::string advice = std::format(
      "neighbours are found on one shard, which has too little memory for all {}; use fewer "
      "rows, by a selection or a sample, or a machine with more memory",
      formatCount(rows, "row"));
  runGathered(executor.shards(), advice, [&] {
    const Tree tree = treeOfAllRows(executor, stage, columns, measured);
    if (executor.shards().isFirst()) search(executor.alone(), tree);
  });
}

}  // namespace warplens::neighbors
