#include "app/model/node_state.hpp"

#include <format>

#include "base/format.hpp"

namespace warplens::model {

std::string formatShare(Index part, Index whole) {
  if (part == 0) return "0";
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
  // Neither "0.0 %" nor "100.0 %" may stand for a share that is not quite that.
  if (percent < 0.05) return std::format("{} (< 0.1 %)", formatCount(part));
  if (percent >= 99.95 && part < whole) return std::format("{} (> 99.9 %)", formatCount(part));
  return std::format("{} ({:.1f} %)", formatCount(part), percent);
}

Failure Failure::from(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const ParameterError& mendable) {
    return {mendable.what(), mendable.parameter(), mendable.place()};
  } catch (const std::bad_alloc&) {
    return {"there is not enough memory"};
  } catch (const std::exception& other) {
    return {other.what()};
  }
}

}  // namespace warplens::model
