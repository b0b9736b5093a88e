#pragma once

#include "app/io/basics/values.hpp"
#include "app/io/text/sample.hpp"

namespace warplens::io {

/// How many of the records under a header hold units or further names. A row that may be data is never
/// counted. With `quotesMarkText`, a quoted number is no value.
std::size_t countUnitRows(const std::vector<std::string>& names, Records records, const Notation& notation,
                          bool quotesMarkText);

}  // namespace warplens::io
