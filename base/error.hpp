#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace warplens {

/// Bad data or a failed run. The message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class OutOfMemory : public Error {
 public:
  using Error::Error;
};

/// Unwinds work that the GPU cannot go on with, though the CPU could. It says nothing of the data, so it is
/// no Error, and passes the handlers that name a file or a step.
class DeviceLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The GPU is sound, but cannot take this data.
class TooLargeForDevice : public DeviceLost {
 public:
  using DeviceLost::DeviceLost;
};

/// A stretch of what the user typed, in bytes.
struct TextPlace {
  std::string text;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// An error that another value of one parameter mends, so a form can show it beside that control.
class ParameterError : public Error {
 public:
  ParameterError(std::string parameter, const std::string& message, std::optional<TextPlace> place = {})
      : Error(message), parameter_(std::move(parameter)), place_(std::move(place)) {}

  [[nodiscard]] const std::string& parameter() const { return parameter_; }
  /// Where in the parameter's text the fault is, if that is known.
  [[nodiscard]] const std::optional<TextPlace>& place() const { return place_; }

 private:
  std::string parameter_;
  std::optional<TextPlace> place_;
};

/// A parameter that would be wrong for any data.
class UsageError : public ParameterError {
 public:
  using ParameterError::ParameterError;
};

/// Unwinds work that was asked to stop. Not a std::exception, so that no error handler reports it.
struct Cancelled {};

}  // namespace warplens
