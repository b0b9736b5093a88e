#pragma once

#include <map>
#include <optional>
#include <variant>

#include "app/engine/server/server.hpp"

namespace warplens::test {

/// It is an engine in this process. It gets the commands that a window would send, and keeps what it is told.
class LocalEngine {
 public:
  explicit LocalEngine(const model::BackendSettings& settings = {"cpu"})
      : runtime_(settings), server_(runtime_, settings, [this](const model::Event& event) {
          runtime_.loop.post(
              [this, event] { std::visit([this](const auto& one) { this->take(one); }, event); });
        }) {}

  /// Sends the document as it is now, with whatever else `edit` asks for.
  void send(const model::Document& document, model::Edit edit = {}) {
    edit.revision = ++sentRevision_;
    std::ranges::copy(document.nodes(), std::back_inserter(edit.changed));
    for (const model::Document before = std::exchange(sent_, document);
         const model::Node& node : before.nodes()) {
      if (!document.has(node.id)) edit.removed.push_back(node.id);
    }
    server_.take(std::move(edit));
  }

  void runUntil(const std::function<bool()>& isDone) { runtime_.loop.runUntil(isDone); }
  void settle() {
    runUntil([this] { return revision_ == sentRevision_ && isIdle_; });
  }

  model::QueryId begin(model::Query query) {
    const auto id = static_cast<model::QueryId>(++lastQuery_);
    server_.take(model::Ask{id, std::move(query)});
    return id;
  }

  void cancel(model::QueryId id) { server_.take(model::Cancel{id}); }

  model::Reply replyTo(model::QueryId id) {
    runUntil([&] { return replies_.contains(id); });
    return std::move(replies_.extract(id).mapped());
  }

  /// Throws Error if the query fails.
  template <class Query>
  Query::Answer ask(Query query) {
    model::Reply reply = replyTo(begin(std::move(query)));
    if (const auto* failure = std::get_if<model::Failure>(&reply.outcome)) throw Error(failure->message);
    return std::get<model::AnswerTo<Query>>(std::get<model::Answer>(reply.outcome)).value;
  }

  [[nodiscard]] const model::NodeState& state(model::NodeId id) { return states_[id]; }
  [[nodiscard]] const model::TableInfo& table(model::NodeId id) const { return tables_.at(id); }
  /// Gives how often the node has run to an end.
  [[nodiscard]] int runsOf(model::NodeId id) { return runs_[id]; }

 private:
  void take(const model::Update& update) {
    revision_ = update.revision;
    isIdle_ = update.isIdle;
    for (const auto& [id, state] : update.nodes) {
      const auto earlier = std::exchange(states_[id], state).result;
      if (!state.result) states_[id].result = earlier;
    }
    for (const auto& [id, table] : update.tables) tables_[id] = table;
    server_.take(model::Acknowledge{});
  }

  void take(const model::Progress& progress) {
    const auto* id = std::get_if<model::NodeId>(&progress.of);
    if (id != nullptr && progress.hasEnded) ++runs_[*id];
  }

  void take(const model::Reply& reply) { replies_[reply.id] = reply; }

  model::Document sent_;
  std::uint64_t sentRevision_ = 0;
  std::uint64_t revision_ = 0;
  bool isIdle_ = true;
  std::uint64_t lastQuery_ = 0;
  std::map<model::NodeId, model::NodeState> states_;
  std::map<model::NodeId, model::TableInfo> tables_;
  std::map<model::NodeId, int> runs_;
  std::map<model::QueryId, model::Reply> replies_;
  engine::Runtime runtime_;
  engine::Server server_;
};

}  // namespace warplens::test
