// Clustering by average linkage, in which each cluster is a chain, and two are joined at their closest ends.
#include <algorithm>
#include <cmath>

#include "compute/relate/correlate.hpp"

namespace warplens {
namespace {

using Chain = std::vector<int>;

double strengthOf(double r) {
  return std::isnan(r) ? 0 : std::abs(r);
}

void joinChains(Chain& first, Chain second, const Matrix& correlations) {
  const auto link = [&](int i, int j) { return strengthOf(correlations[i][j]); };
  const auto bestLink = [&](int i) { return std::max(link(i, second.front()), link(i, second.back())); };
  if (bestLink(first.front()) > bestLink(first.back())) std::ranges::reverse(first);
  if (link(first.back(), second.back()) > link(first.back(), second.front())) std::ranges::reverse(second);
  first.insert(first.end(), second.begin(), second.end());
}

}  // namespace

std::vector<int> relatedOrder(const Matrix& correlations) {
  std::vector<Chain> chains;
  Matrix linkage = correlations;
  for (std::vector<double>& row : linkage) {
    std::ranges::transform(row, row.begin(), strengthOf);
    chains.push_back({static_cast<int>(chains.size())});
  }
  while (chains.size() > 1) {
    Index kept = 0;
    Index gone = 1;
    for (Index i = 0; i < std::ssize(chains); ++i) {
      for (Index j = i + 1; j < std::ssize(chains); ++j) {
        if (linkage[i][j] > linkage[kept][gone]) std::tie(kept, gone) = std::pair(i, j);
      }
    }
    const double share = static_cast<double>(chains[gone].size()) /
                         static_cast<double>(chains[kept].size() + chains[gone].size());
    for (Index i = 0; i < std::ssize(chains); ++i)
      linkage[i][kept] = linkage[kept][i] = std::lerp(linkage[kept][i], linkage[gone][i], share);
    joinChains(chains[kept], chains[gone], correlations);
    chains.erase(chains.begin() + gone);
    linkage.erase(linkage.begin() + gone);
    for (std::vector<double>& row : linkage) row.erase(row.begin() + gone);
  }
  return chains.empty() ? Chain{} : chains.front();
}

}  // namespace warplens
