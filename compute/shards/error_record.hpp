#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <tuple>

#include "base/error.hpp"

namespace warplens {

/// It is an exception as a value, so that another rank can throw the same.
struct ErrorRecord {
  enum class Type : std::uint8_t {
    cancelled,
    usage,
    parameter,
    outOfMemory,
    error,
    tooLargeForDevice,
    deviceLost,
    other
  };

  Type type = Type::other;
  std::string message;
  std::string parameter;
  std::optional<std::tuple<std::string, std::size_t, std::size_t>> place;

  static ErrorRecord of(const std::exception_ptr& error);
  [[nodiscard]] std::exception_ptr toError() const;

  auto members() { return std::tie(type, message, parameter, place); }
};

}  // namespace warplens
