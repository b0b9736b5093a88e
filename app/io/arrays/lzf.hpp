// The packing that h5py has built in, and HDF5 itself lacks.
#pragma once

#include <cstdint>
#include <span>

namespace warplens::io {

/// Gives how much of `to` it has filled; 0 if `packed` is damaged or holds more.
std::size_t unpackLzf(std::span<const std::uint8_t> packed, std::span<std::uint8_t> to);

/// As a filter of HDF5's, for reading.
void registerLzf();

}  // namespace warplens::io
