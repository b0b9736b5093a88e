#include "compute/hdbscan/excess_of_mass.hpp"

#include <utility>

namespace warplens::hdbscan {
namespace {

/// It follows one path from its densest end, and so meets each cluster after the ones that that splits into.
class PathChooser {
 public:
  PathChooser(const Hierarchy& tree, Rank leastRows, Point path, std::vector<RankRange>& chosen)
      : tree_(&tree), leastRows_(leastRows), path_(path), chosen_(&chosen), earlier_(chosen.size()) {}

  // NOLINTNEXTLINE(misc-no-recursion): each call has at most half the rows of its caller.
  void followMerges() {
    const Index end = tree_->firstMerges.data()[path_ + 1];
    for (Index next = tree_->firstMerges.data()[path_]; next < end;) {
      if (next % MergeBlock::size == 0 && next + MergeBlock::size <= end &&
          takeBlock(next / MergeBlock::size)) {
        next += MergeBlock::size;
        continue;
      }
      const Merge& merge = tree_->merges.data()[next++];
      fallTo(merge.density);
      if (merge.rows >= leastRows_ && merge.path != neighbors::noPoint) {
        endCluster();
        PathChooser side(*tree_, leastRows_, merge.path, *chosen_);
        side.followMerges();
        side.fallTo(merge.density);
        side.endCluster();
        chosenMass_ += side.chosenMass_;
      }
      rows_ += merge.rows;
    }
  }

 private:
  void fallTo(double density) {
    if (rows_ >= leastRows_) mass_ += rows_ * (density_ - density);
    density_ = density;
  }

  bool takeBlock(Index place) {
    const MergeBlock& block = tree_->blocks.data()[place];
    const bool isCluster = rows_ >= leastRows_;
    if (isCluster ? block.mostRows >= leastRows_ : rows_ + block.rows >= leastRows_) return false;
    fallTo(block.lastDensity);
    if (isCluster) mass_ += block.mass;
    rows_ += block.rows;
    return true;
  }

  /// The cluster takes the place of those within it, if it has as much mass.
  void endCluster() {
    const double mass = std::exchange(mass_, 0);
    // One with no mass exists only by the order of tied edges.
    if (mass == 0 || mass < chosenMass_) return;
    const Merge& first = tree_->merges.data()[tree_->firstMerges.data()[path_]];
    chosen_->resize(earlier_);
    chosen_->push_back(
        {tree_->ranks.data()[path_], rows_, first.path == neighbors::noPoint && rows_ == first.rows + 1});
    chosenMass_ = mass;
  }

  const Hierarchy* tree_;
  Rank leastRows_;
  Point path_;
  std::vector<RankRange>* chosen_;
  /// This many of the chosen are not within this path.
  std::size_t earlier_;

  Rank rows_ = 1;
  double density_ = 0;
  double mass_ = 0;
  double chosenMass_ = 0;
};

}  // namespace

std::vector<RankRange> chooseByMass(const Hierarchy& tree, Index minClusterSize) {
  std::vector<RankRange> chosen;
  const auto leastRows = static_cast<Rank>(std::min(minClusterSize, neighbors::mostRows));
  PathChooser(tree, leastRows, tree.root, chosen).followMerges();
  return chosen;
}

}  // namespace warplens::hdbscan
