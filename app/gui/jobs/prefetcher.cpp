#include "app/gui/jobs/prefetcher.hpp"

#include "app/model/wire/codec.hpp"

namespace warplens::gui {
namespace {

std::string bytesOfQuery(const model::Query& query) {
  return model::encode(model::Ask{.query = query});
}

}  // namespace

std::vector<model::Ask> Prefetcher::asksFor(std::uint64_t revision,
                                            const std::function<model::QueryId()>& nextId) {
  std::vector<model::Ask> asks;
  if (!sent_.empty()) return asks;
  sentWith_ = revision;
  for (model::Query& query : std::exchange(followers_, {})) {
    sent_.push_back({nextId(), bytesOfQuery(query)});
    asks.push_back({sent_.back().id, std::move(query)});
  }
  return asks;
}

void Prefetcher::beginUpdate(const model::Update& update) {
  ripe_ = update.isIdle && update.revision >= sentWith_ ? std::exchange(sent_, {}) : std::vector<Sent>();
  if (std::ranges::any_of(update.nodes,
                          [](const model::NodeUpdate& node) { return node.state.result != nullptr; }))
    followers_.clear();
  isUpdating_ = true;
}

std::optional<model::QueryId> Prefetcher::claim(const model::Query& query) {
  const bool isPicture =
      std::holds_alternative<model::SliceQuery>(query) || std::holds_alternative<model::ScatterQuery>(query);
  if (!isUpdating_ || !isPicture) return std::nullopt;
  followers_.push_back(query);
  const auto same = std::ranges::find(ripe_, bytesOfQuery(query), &Sent::query);
  if (same == ripe_.end()) return std::nullopt;
  const model::QueryId id = same->id;
  ripe_.erase(same);
  return id;
}

}  // namespace warplens::gui
