#include "app/engine/runtime/store.hpp"

namespace warplens::engine {

ComputedPtr Store::find(const Shards& shards, Key key) const {
  std::unique_lock lock(mutex_);
  const auto found = known_.find(key);
  const ComputedPtr own = found != known_.end() ? found->second.lock() : nullptr;
  lock.unlock();
  return shards.all(own != nullptr) ? own : nullptr;
}

void Store::remember(Key key, const ComputedPtr& computed) {
  const std::scoped_lock lock(mutex_);
  known_[key] = computed;
  if (known_.size() < sizeAtNextSweep_) return;
  std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
  sizeAtNextSweep_ = 2 * known_.size();
}

void Store::hold(model::NodeId data, ComputedPtr computed) {
  const std::scoped_lock lock(mutex_);
  held_.push_front({data, std::move(computed)});
  if (held_.size() > mostHeld) held_.pop_back();
}

void Store::release(model::NodeId data) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(held_, [data](const Held& held) { return held.data == data; });
}

bool Store::releaseOldest() {
  const std::scoped_lock lock(mutex_);
  if (held_.empty()) return false;
  held_.pop_back();
  return true;
}

}  // namespace warplens::engine
