// The parameters of a node that reads a file or generates data.
#pragma once

#include "app/io/basics/read_options.hpp"
#include "app/model/field.hpp"

namespace warplens::model {

std::span<const Field> fileFields();

/// Takes validated values of those. Throws UsageError.
io::ReadOptions toReadOptions(const Json& options);

/// Tells whether they read only a range of a volume, or every nth voxel.
bool readsOnlyAPart(const Json& options);

/// These two fields choose a table's columns and their types, for which the window has one control.
inline constexpr const char* readColumnsId = "read-columns";
inline constexpr const char* typesId = "types";

/// Gives the options for one column of cells from a spreadsheet, which has no tab to tell by.
Json spreadsheetCellOptions();

/// The first of these is the kind of data.
std::span<const Field> generatorFields();

}  // namespace warplens::model
