#pragma once

#include "app/model/wire/messages.hpp"

namespace warplens::gui {

/// Over a network, a drag's edit and the pictures that follow from it would take a round trip each. So the
/// pictures that followed one edit are asked for again along with the next, and a view that then wants one
/// takes it over.
class Prefetcher {
 public:
  /// Gives the queries that are to go with a dragged edit of that revision. Their ids come from `nextId`.
  std::vector<model::Ask> asksFor(std::uint64_t revision, const std::function<model::QueryId()>& nextId);

  /// The views react to the update between these two calls.
  void beginUpdate(const model::Update& update);
  void endUpdate() { isUpdating_ = false; }

  /// It is told of every query, and gives the id of the same one if its answer is on the way.
  std::optional<model::QueryId> claim(const model::Query& query);

 private:
  struct Sent {
    model::QueryId id{};
    std::string query;
  };

  std::vector<model::Query> followers_;
  std::vector<Sent> sent_;
  std::uint64_t sentWith_ = 0;
  /// The engine has answered these from the state of the latest update.
  std::vector<Sent> ripe_;
  bool isUpdating_ = false;
};

}  // namespace warplens::gui
