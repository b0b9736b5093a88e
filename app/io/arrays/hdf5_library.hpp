// Calling the HDF5 library safely.
#pragma once

#include <hdf5.h>

#include <format>
#include <mutex>

#include "base/error.hpp"

namespace warplens::io::hdf5 {

/// The library is not safe for threads in every build, and prints its errors in each thread until told.
[[nodiscard]] inline std::unique_lock<std::recursive_mutex> enterHdf5() {
  static std::recursive_mutex mutex;
  std::unique_lock lock(mutex);
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  return lock;
}

/// Gives the result of a call, or throws with the innermost cause of its failure.
template <class Result>
Result checked(Result result) {
  if (result >= 0) return result;
  std::string cause;
  const auto keep = [](unsigned /*depth*/, const H5E_error2_t* error, void* text) {
    *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, keep, &cause);
  throw Error(std::format("this is no HDF5 file, or it is cut short or damaged ({})", cause));
}

/// Owns any of the library's identifiers.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(checked(id)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    const auto lock = enterHdf5();
    H5Idec_ref(id_);
  }

  hid_t operator*() const { return id_; }

 private:
  hid_t id_;
};

}  // namespace warplens::io::hdf5
