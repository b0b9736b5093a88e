#pragma once

#include <format>
#include <string>

#include "base/error.hpp"

namespace warplens::engine {

/// A step fails with this when one that it reads has failed.
class InputFailure : public Error {
 public:
  InputFailure(const std::string& title, const std::string& cause)
      : Error(std::format("{} did not finish: {}", title, cause)), cause_(cause) {}

  [[nodiscard]] const char* cause() const { return cause_.what(); }

 private:
  Error cause_;
};

}  // namespace warplens::engine
