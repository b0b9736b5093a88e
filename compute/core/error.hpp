#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace warplens {

/// Bad data or a failed run. The message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An error that another value of one parameter mends, so a form can show it beside that control.
class ParameterError : public Error {
 public:
  ParameterError(std::string parameter, const std::string& message)
      : Error(message), parameter_(std::move(parameter)) {}

  [[nodiscard]] const std::string& parameter() const { return parameter_; }

 private:
  std::string parameter_;
};

/// A parameter that would be wrong for any data.
class UsageError : public ParameterError {
 public:
  using ParameterError::ParameterError;
};

/// Unwinds work that was asked to stop. Not a std::exception, so that no error handler reports it.
struct Cancelled {};

}  // namespace warplens
