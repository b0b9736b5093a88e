#include "app/engine/runtime/computed.hpp"

#include <format>

namespace warplens::engine {

analyses::Value Computed::output(const Executor& executor, const std::string& id) const {
  if (id.empty()) return result.output;
  const auto found = result.extras.find(id);
  if (found == result.extras.end()) throw Error(std::format("there is no output \"{}\" for this data", id));
  return found->second(executor);
}

}  // namespace warplens::engine
