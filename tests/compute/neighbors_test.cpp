#include "compute/neighbors/nearest.hpp"
#include "tests/compute/host_tree.hpp"
#include "tests/compute/point_clouds.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using neighbors::Neighbor;

class Neighbors : public CloudTest {
 protected:
  /// Checks every `step`th point.
  void expectExact(const Cloud& cloud, int wanted, int step = 1) const {
    const HostTree host(executor(), columnsOf(cloud));
    const int k = std::min(wanted, host.count());
    std::vector<Neighbor> lists;
    findNearest(executor(), {}, host.tree, k, [&](const neighbors::NeighborLists& batch) {
      std::ranges::copy(executor().download(batch.data, Index{batch.end - batch.begin} * k),
                        std::back_inserter(lists));
    });
    ASSERT_EQ(std::ssize(lists), Index{host.count()} * k);
    std::vector<Neighbor> all(host.count());
    for (int point = 0; point < host.count(); point += step) {
      for (int other = 0; other < host.count(); ++other)
        all[other] = {host.squaredDistance(point, other), other};
      std::partial_sort(all.begin(), all.begin() + k, all.end());
      for (int place = 0; place < k; ++place) {
        const Neighbor& found = lists[Index{point} * k + place];
        ASSERT_EQ(found.point, all[place].point) << "neighbour " << place << " of " << point;
        ASSERT_EQ(found.squaredDistance, all[place].squaredDistance);
      }
    }
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Neighbors);

TEST_P(Neighbors, AreExactOnAwkwardData) {
  for (const int columns : {1, 3, 9, 33}) {
    for (const auto& [name, cloud] : awkwardClouds(2100, columns)) {
      SCOPED_TRACE(name + ", columns: " + std::to_string(columns));
      expectExact(cloud, 15, 3);
    }
  }
}

TEST_P(Neighbors, AreExactAroundTheSizesOfLeaves) {
  for (const int rows : {1, 2, 15, 16, 17, 255, 256, 257, 513}) {
    for (const int columns : {2, 12}) expectExact(blobCloud(rows, columns, 1, 1), 10);
  }
}

TEST_P(Neighbors, AreExactInVeryManyColumns) {
  expectExact(blobCloud(900, 300, 3, 2), 15, 7);
}

TEST_P(Neighbors, AreExactInSeveralBatches) {
  for (const int columns : {2, 10}) expectExact(blobCloud(17'500, columns, 40, 30), 1000, 211);
}

TEST_P(Neighbors, ComeFromATreeThatHasEachDistinctRowOnce) {
  const Cloud cloud{{3, 0.0, 3, notANumber, -0.0, 3, 3}, {7, 7, 7, 7, 7, 7, 7}, {1, 5, 1, 1, 5, 5, 1}};
  const HostTree host(executor(), columnsOf(cloud));
  const std::vector<int> points = executor().download(host.tree.pointOfRow);
  const std::vector<std::uint32_t> repeats = executor().download(host.tree.repeats);
  ASSERT_EQ(host.count(), 3);
  EXPECT_THAT(points, testing::ElementsAre(points[0], points[1], points[0], neighbors::noPoint, points[1],
                                           points[5], points[0]));
  EXPECT_THAT((std::vector{repeats[points[0]], repeats[points[1]], repeats[points[5]]}),
              testing::ElementsAre(3, 2, 1));
  EXPECT_EQ(host.squaredDistance(points[0], points[1]) / host.squaredDistance(points[0], points[5]),
            25.0 / 16);
}

TEST_P(Neighbors, RefuseOutliersThatCannotBeSquared) {
  Cloud cloud = blobCloud(500, 2, 1, 1);
  cloud[1][3] = 1e200;
  EXPECT_THAT(errorOf([&] { HostTree(executor(), columnsOf(cloud)); }),
              mentions("[columns]", "c2", "too far"));
}

}  // namespace
}  // namespace warplens::test
