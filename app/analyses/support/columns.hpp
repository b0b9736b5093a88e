// Choosing columns: by name, or by what is likely to interest.
#pragma once

#include <string>
#include <vector>

#include "app/analyses/analysis.hpp"
#include "base/interval.hpp"
#include "compute/groups/groups.hpp"

namespace warplens::analyses {

/// Throws ParameterError for `parameter`, listing the names there are.
Column namedColumn(const Table& table, const std::string& name, const std::string& parameter);

std::vector<Column> namedColumns(const Table& table, const std::vector<std::string>& names);

std::vector<Column> numericColumns(const Table& table);

/// The field "columns": any number of them.
Field columnsField(std::string help);
/// Those that it names, or else the numeric ones.
std::vector<Column> chosenColumns(const Table& table, const Json& parameters);

/// Tells whether a column only labels the rows, as ids, row numbers and calendar years do.
bool isLabelColumn(const Executor& executor, const Table& table, const Column& column);

/// The numeric columns that hold measurements: not ids, row numbers, calendar years, constants or blanks.
/// If there are none such, all numeric columns that have a value.
std::vector<Column> measurementColumns(const Executor& executor, const Table& table);

/// Every column that has a value, the most interesting first.
std::vector<Column> columnsByInterest(const Executor& executor, const Table& table);

/// Those to plot against each other first: a longitude and a latitude, or else the first two. There must be
/// two.
std::pair<std::string, std::string> axesAmong(const std::vector<std::string>& names);

inline constexpr Index mostCategories = 10;

/// The groups to colour or split by: every cluster, or the commonest values. The column must pass `canGroup`.
Groups shownGroups(const Executor& executor, const Column& column);

std::vector<std::string> namesOf(const std::vector<Column>& columns);

bool isNamedAsYear(const Column& column);

/// The field "weight", and the column that it names. That throws ParameterError unless it has numbers.
Field weightField(std::string help);
Column weightColumn(const Table& table, const std::string& name);

/// Gives the range of the bulk of a column's values, if others lie so far out that a plot should leave them
/// out. For whole numbers, it divides into bins that each hold equally many of them.
std::optional<Interval> rangeWithoutFarValues(const Executor& executor, const Column& column);

/// Gives a width such as 0.5 or 20 that cuts the range into at most that many bins.
double roundBinWidth(Interval range, Index mostBins);
/// Gives the expression for the lower edge of each value's bin.
std::string binExpression(const std::string& subject, double width);

/// It is local: the column has just these texts, on the executor's device. An empty text is missing.
Column textColumn(const Executor& executor, std::string name, const std::vector<std::string>& texts);

}  // namespace warplens::analyses
