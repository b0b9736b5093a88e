// Made-up data that looks like the real thing, for trying the program. The tables use only arithmetic that
// both back ends round alike, so they are the same on either.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"
#include "compute/core/volume.hpp"

namespace warplens {

/// Gives a quarter's taxi trips, with rush hours, no tips on record for cash, and a few faulty meters.
Table generateTrips(const Executor& executor, Index rows, std::uint64_t seed);

/// Gives a shop's customers, who fall into four segments by how they buy. Some have no age.
Table generateCustomers(const Executor& executor, Index rows, std::uint64_t seed);

/// Gives a float32 scan of loose grains of many sizes, most of which touch another.
Volume generateGrains(const Executor& executor, const Shape& shape, std::uint64_t seed);

/// Gives a float32 scan of a cylinder of sandstone along z, in air. About a fifth of it is pores.
Volume generateCore(const Executor& executor, const Shape& shape, std::uint64_t seed);

}  // namespace warplens
