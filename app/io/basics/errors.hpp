// Saying which file an error is about.
#pragma once

#include <string>

#include "base/error.hpp"

namespace warplens::io {

/// Throws the error that is being handled again, as an Error whose message starts with `subject`.
[[noreturn]] void rethrowAbout(const std::string& subject);

/// Runs `work`, and puts `subject` before the message of whatever error it throws.
template <class Work>
auto naming(const std::string& subject, const Work& work) {
  try {
    return work();
  } catch (const std::exception&) {
    rethrowAbout(subject);
  }
}

}  // namespace warplens::io
