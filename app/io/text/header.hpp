// Telling the rows above a table from its data.
#pragma once

#include "app/io/basics/values.hpp"
#include "app/io/text/sample.hpp"

namespace warplens::io {

/// How many records at the top are a title. Only text is passed over, and only on a sign that the table
/// starts below it; a short first row of data must be an error instead.
std::size_t countTitleRecords(const Sample& sample);

/// Whether the first record is all in quotes, above some value that is not. A program that writes so quotes
/// its text and nothing else.
bool quotesOnlyText(Records records);

struct FirstRow {
  bool isHeader = false;
  /// The other reading is plausible too.
  bool isDoubtful = false;
};

/// It is a header if it is unlike the rows below, and data if it is like them.
FirstRow judgeFirstRow(Records records);

/// "G#x#" for "G12x7". Ids of one kind share it, and the name of their column does not.
std::string withDigitsMasked(std::string_view word);

/// The names in a comment just above the first record, as in "#chrom,start", if that is the header.
std::optional<std::vector<std::string>> namesInComment(const Sample& sample);

}  // namespace warplens::io
