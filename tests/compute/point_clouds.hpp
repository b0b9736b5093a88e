// Tables for the search of neighbours, each awkward in its own way.
#pragma once

#include <map>

#include "tests/support/backend_test.hpp"

namespace warplens::test {

/// It has the values of each column.
using Cloud = std::vector<Doubles>;

/// Row i is in blob i % `blobs`. Each has a deviation of 1, and their centres lie within `extent`.
inline Cloud blobCloud(Index rows, int columns, int blobs, double extent) {
  Cloud cloud;
  for (int column = 0; column < columns; ++column) {
    const Doubles centers = uniformReals<double>(blobs, 0, extent, 1000 + column);
    Doubles& values = cloud.emplace_back(sample<double>(rows, std::normal_distribution(), column));
    for (Index row = 0; row < rows; ++row) values[row] += centers[row % blobs];
  }
  return cloud;
}

template <class Change>
Cloud changed(Cloud cloud, const Change& change) {
  for (std::size_t column = 0; column < cloud.size(); ++column) {
    for (std::size_t row = 0; row < cloud[column].size(); ++row)
      cloud[column][row] = change(cloud[column][row], row, column);
  }
  return cloud;
}

inline std::map<std::string, Cloud> awkwardClouds(Index rows, int columns) {
  const Cloud plain = blobCloud(rows, columns, 5, 12);
  const auto with = [&](const auto& change) { return changed(plain, change); };
  return {{"plain", plain},
          {"far from zero", with([](double value, auto, auto) { return value + 1e9; })},
          {"tiny", with([](double value, auto, auto) { return value * 1e-200; })},
          {"ties and repeats", with([](double value, auto, auto) { return std::round(value / 4); })},
          {"gaps",
           with([](double value, auto row, auto column) { return row % 97 == column ? notANumber : value; })},
          {"finer than float16", blobCloud(rows, columns, 5, 1e4)},
          {"finer than float32", blobCloud(rows, columns, 2, 1e10)},
          {"heavy tails", with([](double value, auto, auto) { return std::exp(value); })},
          {"far outliers", with([](double value, auto row, auto column) {
             return row % 401 == 7 && column == 0 ? std::pow(10, row % 37) : value;
           })}};
}

/// It searches the columns of clouds.
class CloudTest : public BackendTest {
 protected:
  [[nodiscard]] static std::vector<Column> columnsOf(const Cloud& cloud, const Executor& on) {
    std::vector<Column> columns;
    for (const Doubles& values : cloud)
      columns.push_back({defaultColumnName(std::ssize(columns)), toDevice(on, hostArray(values))});
    return columns;
  }

  [[nodiscard]] std::vector<Column> columnsOf(const Cloud& cloud) const {
    return columnsOf(cloud, executor());
  }
};

}  // namespace warplens::test
