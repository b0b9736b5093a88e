// From the texts of keys and measures to their columns.

#pragma once

#include "app/analyses/analysis.hpp"
#include "base/expression/list.hpp"
#include "compute/groupby/groupby.hpp"

namespace warplens::analyses {

/// These give nothing for a parameter with no value, and throw ParameterError for it.
std::vector<expression::Item> itemsOf(const Json& parameters, const std::string& parameter);
Column evaluateKey(const Executor& executor, const Table& table, const expression::Item& key,
                   const std::string& parameter);
Measure evaluateMeasure(const Executor& executor, const Table& table, const expression::Item& measure,
                        const std::string& parameter);

/// Gives the columns that make good keys, the best first: those with a few values, then dates, then the rest.
std::vector<std::string> likelyKeys(const Executor& executor, const Table& table);

}  // namespace warplens::analyses
