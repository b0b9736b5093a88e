#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "app/engine/runtime/key.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::engine {

/// It keeps what the queries about one node would otherwise compute again, such as the flags of a selection.
/// Each purpose has room for its latest answers only. Any thread may call it. Its calls are
/// collective, and an answer counts as kept only if every rank still has it.
class Memo {
 public:
  template <class T>
  [[nodiscard]] std::shared_ptr<const T> find(const Executor& executor, const std::string& purpose, Key key) {
    const std::shared_ptr<const void> own = findOwn(purpose, key);
    return executor.shards().all(own != nullptr) ? std::static_pointer_cast<const T>(own) : nullptr;
  }

  /// `make` must wait for the device, since another lane may be the next to ask.
  template <class Make>
  auto get(const Executor& executor, const std::string& purpose, Key key, const Make& make,
           std::size_t room = 1) {
    using T = decltype(make());
    if (std::shared_ptr<const T> known = find<T>(executor, purpose, key)) return known;
    std::shared_ptr<const T> made = std::make_shared<const T>(make());
    const std::scoped_lock lock(mutex_);
    Entries& entries = entries_[purpose];
    entries.emplace_front(key, made);
    if (entries.size() > room) entries.pop_back();
    return made;
  }

 private:
  using Entries = std::deque<std::pair<Key, std::shared_ptr<const void>>>;

  std::shared_ptr<const void> findOwn(const std::string& purpose, Key key) {
    const std::scoped_lock lock(mutex_);
    const Entries& entries = entries_[purpose];
    const auto found = std::ranges::find(entries, key, &Entries::value_type::first);
    return found != entries.end() ? found->second : nullptr;
  }

  std::mutex mutex_;
  std::map<std::string, Entries> entries_;
};

}  // namespace warplens::engine
