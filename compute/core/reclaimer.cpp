#include "compute/core/reclaimer.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

namespace warplens {
namespace {

struct Reclaimers {
  std::mutex mutex;
  std::vector<Reclaimer*> list;
};

Reclaimers& reclaimers() {
  static Reclaimers all;
  return all;
}

}  // namespace

Reclaimer::Reclaimer(std::function<bool(Device)> release) : release_(std::move(release)) {
  const std::scoped_lock lock(reclaimers().mutex);
  reclaimers().list.push_back(this);
}

Reclaimer::~Reclaimer() {
  const std::scoped_lock lock(reclaimers().mutex);
  std::erase(reclaimers().list, this);
}

bool Reclaimer::releaseSome(Device lacking) {
  const std::scoped_lock lock(reclaimers().mutex);
  return std::ranges::any_of(reclaimers().list, [&](const Reclaimer* one) { return one->release_(lacking); });
}

}  // namespace warplens
