// A histogram and k-means of this program's own numbers, on the GPU if there is one.
#include <warplens/compute.hpp>

#include <iostream>

using namespace warplens;

int main() try {
  const Executor executor(cuda::gpu().usable() ? Device::cuda : Device::cpu);
  const std::vector<double> weights{1, 2, 3, 10, 11, 12, 13, 14};
  const Column column{.name = "weight", .values = Array(executor.upload(weights))};

  std::cout << "counts:";
  for (const Index count : histogram(executor, column.values, {.bins = 2}).counts) std::cout << ' ' << count;

  const KMeansResult found = kmeans(executor, {column}, {.k = 2, .start = KMeansStart::maxMin});
  std::cout << "\ncentres:";
  for (const std::vector<double>& center : found.clustering.centers) std::cout << ' ' << center.front();

  const Array labels = toHost(executor, found.clustering.labels);
  std::cout << "\nlabels:";
  for (Index row = 0; row < labels.size(); ++row) std::cout << ' ' << labels.view().value(row);
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
