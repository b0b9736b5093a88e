#pragma once

#include "app/engine/server/publisher.hpp"

namespace warplens::engine {

/// The server carries out the commands of one window. All of it runs on the event loop, but for the work that
/// it gives to the lanes.
class Server {
 public:
  /// Any thread may call it. It throws Error for an event that is too large to send.
  using Send = std::function<void(const model::Event&)>;

  /// `send` must stay valid until the runtime has gone.
  Server(Runtime& runtime, model::BackendSettings settings, Send send);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  void take(model::Command command);

 private:
  struct Request {
    std::stop_source stop;
    /// A query with nodes of its own has this while those are computed.
    std::unique_ptr<Scheduler> scheduler;
  };

  using Work = std::function<model::Answer(const Executor&)>;

  void carryOut(const model::BackendSettings& settings);
  void carryOut(model::Edit edit);
  void carryOut(model::Ask ask);
  void carryOut(model::Cancel cancel);
  void carryOut(model::Acknowledge /*acknowledge*/);

  void makeScheduler();
  const Snapshot& snapshot();
  void publishSoon();
  void freeMemory();
  template <class Query>
  void begin(model::QueryId id, Query query);
  void begin(model::QueryId id, model::EvaluateQuery query);
  void begin(model::QueryId id, model::ExportQuery query);
  /// Once the target is computed, `then` gives the rest of the work, or throws.
  void computeThen(model::QueryId id, std::vector<model::Node> nodes, const model::Port& target,
                   std::function<Work(const Scheduler&)> then);
  void work(model::QueryId id, model::Lane lane, Work work);

  Runtime* runtime_;
  model::BackendSettings settings_;
  Send send_;
  model::Document document_;
  std::unique_ptr<Scheduler> scheduler_;
  std::uint64_t revision_ = 0;
  Publisher publisher_;
  bool isPublishing_ = false;
  std::vector<model::Ask> asksWhenIdle_;
  /// It is null after a change, so that it holds no result that has been replaced.
  std::shared_ptr<const Snapshot> snapshot_;
  Snapshot::Memos memos_;
  std::map<model::QueryId, Request> requests_;
};

}  // namespace warplens::engine
