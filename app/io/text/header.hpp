// Telling the rows above a table from its data.
#pragma once

#include "app/io/text/sample.hpp"
#include "app/io/text/values.hpp"

namespace warplens::io {

/// How many records at the top are a title. Only text is passed over, and only on a sign that the table
/// starts below it; a short first row of data must be an error instead.
std::size_t countTitleRecords(const Sample& sample);

enum class FirstRow : std::uint8_t { data, header, doubtfulHeader };

/// It is data if it has the types of the rows below, and each of its words recurs in them.
FirstRow judgeFirstRow(Records records);

/// The names in a comment just above the first record, as in "#chrom,start", if that is the header.
std::optional<std::vector<std::string>> namesInComment(const Sample& sample);

/// Whether the first record holds nothing but words above columns of values, such as ",kg,m/s".
bool startsWithUnits(Records records, const Notation& notation);

}  // namespace warplens::io
