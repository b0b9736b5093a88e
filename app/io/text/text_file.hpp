#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// Delimited text. The separator, decimal mark, header and column types are found from the file.
Dataset readText(Reading& reading);

/// Whether a file of unknown extension starts as plain text, other than JSON or XML.
bool startsAsText(const std::filesystem::path& path);

/// What another reader has made of its file.
struct SpeltCells {
  /// Tab-separated UTF-8. Its numbers have the decimal mark of the options, or a point.
  std::string text;
  /// How much of the file it stands for.
  double share = 1;
  /// The columns in which the file has some numbers as text.
  std::set<Index> numbersAsText;
  /// The first row has names, and all text is marked as such by quotes, as in a sheet that WarpLens wrote.
  bool marksText = false;
};

Table readCells(Reading& reading, SpeltCells cells);

void writeCsv(const Executor& executor, const std::filesystem::path& path, const Dataset& data);
void writeTsv(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
