#pragma once

#include "app/gui/jobs/jobs.hpp"
#include "app/io/basics/names.hpp"

namespace warplens::gui {

struct BatchOrder {
  model::Document document;
  model::NodeId source{};
  io::Paths inputs;
  bool poolsRows = false;
  /// The run creates this folder, which must not exist yet.
  std::filesystem::path folder;
};

/// A run takes a batch's files in turn, and then pools their results. It has an engine of its own, so that
/// the window's stays free, and a file that ends the engine costs nothing but that file.
class BatchRun : public QObject {
  Q_OBJECT

 public:
  /// Its engine runs where the window's does. Throws Error if the folder cannot be made.
  BatchRun(BatchOrder order, Jobs& jobs);
  BatchRun(const BatchRun&) = delete;
  BatchRun& operator=(const BatchRun&) = delete;
  ~BatchRun() override;

  /// The files that are finished are still pooled.
  void cancel();
  /// Goes on after `paused`, with the file that it was at.
  void resume();

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// Gives the files that are finished, and at the end the cancelled ones too.
  [[nodiscard]] const std::vector<model::FileResults>& files() const { return files_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return order_.folder; }
  [[nodiscard]] const std::string& host() const { return remote_.host; }
  [[nodiscard]] bool isPaused() const { return isPaused_; }
  [[nodiscard]] bool isTakingFiles() const { return phase_ == Phase::files; }
  /// Gives the engine's id on its own machine, or 0 if none runs.
  [[nodiscard]] int processId() const { return engine_ ? engine_->pid() : 0; }

 signals:
  void progressed(const QString& stage);
  /// Emitted when the server cannot be reached. The results so far are kept there.
  void paused(const QString& fault);
  void finished(const warplens::model::BatchTables& tables);

 private:
  enum class Phase : std::uint8_t { files, cancelled, pooling, ended };

  void advance();
  [[nodiscard]] model::Query nextQuery();
  void startEngine();
  void killEngine();
  void takeReply(const model::Reply& reply);
  void takeEnd(const EngineProcess::End& end);
  void fail(const std::string& reason);
  void finish();

  BatchOrder order_;
  Jobs* jobs_;
  model::Remote remote_;
  model::BackendSettings settings_;
  std::vector<std::string> names_;
  std::vector<model::FileResults> files_;
  model::BatchTables tables_;
  Phase phase_ = Phase::files;
  /// The run goes on when the end of the engine that it has killed is reported.
  bool awaitsKilledEngine_ = false;
  bool awaitsReply_ = false;
  bool isPaused_ = false;
  /// Only a Cancel while pooling waits for the server gives up the files that are finished.
  bool isGivenUp_ = false;
  bool isTidied_ = false;
  std::filesystem::path parts_;
  Mailbox mailbox_;
  std::unique_ptr<EngineProcess> engine_;
};

}  // namespace warplens::gui
