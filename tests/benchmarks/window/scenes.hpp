// What a user does in the window, timed.
#pragma once

#include <nlohmann/json.hpp>

#include <QString>

#include "app/model/remote.hpp"
#include "compute/core/volume.hpp"

namespace warplens::bench {

/// Each has a name and its milliseconds. For an interaction that is the 95th percentile, beside the median
/// and the longest stall.
using Timings = nlohmann::ordered_json;

/// It says what computes. A server must have this computer's files, as that of the tests does.
struct Setup {
  std::string backend;
  model::Remote remote;
};

/// Starts the `warplens` beside this program, and waits until its welcome page is on the screen.
void timeStart(const std::string& backend, Timings& timings);

/// Starts it with a table of many rows, and waits until their scatter plot is on the screen.
void timeFirstPlots(const std::string& backend, const QString& table, Timings& timings);

/// Opens a cached file of the porous volume, drags a threshold, and exports the mask.
void timeVolume(const Setup& setup, const Shape& shape, Timings& timings);

/// Brushes, pans and zooms a scatter plot beside four histograms, before and after k-means colours it.
void timeTable(const Setup& setup, Index rows, const std::string& suffix, Timings& timings);

/// Likewise, on float64 columns with gaps and far outliers, coloured by a column of text.
void timeAwkwardTable(const Setup& setup, Index rows, Timings& timings);

/// Brushes a scatter plot beside two histograms, a chart of means, and Compare on 16 columns.
void timeComparing(const Setup& setup, Index rows, Timings& timings);
/// Drags the least size of HDBSCAN's clusters, and then watches a map settle.
void timeDensityClusters(const Setup& setup, Index rows, Timings& timings);

/// The longest stalls while a table is exported as CSV, and loaded again.
void timeTableFile(const Setup& setup, Index rows, Timings& timings);

}  // namespace warplens::bench
