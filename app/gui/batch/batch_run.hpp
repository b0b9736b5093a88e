#pragma once

#include <QTemporaryDir>

#include "app/gui/jobs/engine_link.hpp"
#include "app/io/basics/names.hpp"

namespace warplens::gui {

struct BatchOrder {
  model::Document document;
  model::NodeId source{};
  io::Paths inputs;
  bool poolsRows = false;
  /// It does not exist yet.
  std::filesystem::path folder;
};

/// A run takes a batch's files in turn, and then pools their results. It has an engine of its own, so that
/// the window's stays free, and a file that ends the engine costs nothing but that file.
class BatchRun : public QObject {
  Q_OBJECT

 public:
  /// Throws Error if the folder cannot be made.
  BatchRun(BatchOrder order, model::BackendSettings settings);
  BatchRun(const BatchRun&) = delete;
  BatchRun& operator=(const BatchRun&) = delete;
  ~BatchRun() override;

  /// The files that are finished are still pooled.
  void cancel();

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// It has the files that are finished, and at the end the cancelled ones too.
  [[nodiscard]] const std::vector<model::FileResults>& files() const { return files_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return order_.folder; }
  [[nodiscard]] bool isTakingFiles() const { return phase_ == Phase::files; }
  /// It is 0 if no engine runs.
  [[nodiscard]] pid_t processId() const { return engine_ ? engine_->pid() : 0; }

 signals:
  void progressed(const QString& stage);
  void finished(const warplens::model::BatchTables& tables);

 private:
  enum class Phase : std::uint8_t { files, cancelled, pooling, ended };

  void advance();
  [[nodiscard]] model::Query nextQuery();
  void startEngine();
  void killEngine();
  void take(const model::Reply& reply);
  void takeEnd(const EngineProcess::End& end);
  void fail(const std::string& reason);

  BatchOrder order_;
  model::BackendSettings settings_;
  std::vector<std::string> names_;
  std::vector<model::FileResults> files_;
  model::BatchTables tables_;
  Phase phase_ = Phase::files;
  /// The run goes on when the end of the engine that it has killed is reported.
  bool hasKilled_ = false;
  std::unique_ptr<QTemporaryDir> parts_;
  Mailbox mailbox_;
  std::unique_ptr<EngineProcess> engine_;
};

}  // namespace warplens::gui
