#pragma once

#include <gmock/gmock.h>

#include <string>

#include "base/error.hpp"

namespace warplens::test {

/// The message of the Error that `work` throws, after "[parameter] " if it names one.
template <class Work>
std::string errorOf(const Work& work) {
  try {
    work();
  } catch (const ParameterError& error) {
    return "[" + error.parameter() + "] " + error.what();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

template <class... Parts>
auto mentions(const Parts&... parts) {
  return testing::AllOf(testing::HasSubstr(std::string(parts))...);
}

}  // namespace warplens::test
