#pragma once

#include "app/gui/jobs/channel.hpp"
#include "app/gui/session/session.hpp"
#include "app/model/project/project.hpp"

namespace warplens::gui {

enum class Destination : std::uint8_t {
  engine,       ///< The machine that the engine runs on
  input,        ///< There, in place of a file that the work reads
  thisComputer  ///< Though the engine is on a server
};

/// It writes files in the background, and remembers what was exported so that a replay writes it too.
class Exporter : public QObject {
  Q_OBJECT

 public:
  Exporter(Session& session, Jobs& jobs) : session_(&session), jobs_(&jobs) {}

  /// The engine computes that output of that document, and writes it.
  void write(const model::Document& document, DataKind kind, model::ExportQuery query,
             Destination destination);
  /// Runs `write` on a thread of the window's, for a file that the window has made itself.
  void save(const std::filesystem::path& path, const std::function<void()>& write);
  [[nodiscard]] bool isSaving() const;

  /// Gives those whose nodes are still there.
  [[nodiscard]] std::vector<model::Export> exports() const;
  void setExports(std::vector<model::Export> exports) { exports_ = std::move(exports); }

 signals:
  void saved(const QString& path);
  void cancelled(const QString& path);
  void failed(const warplens::model::Failure& failure);

 private:
  Channel& channelFor(const QString& path);
  void remember(const model::Export& written);

  Session* session_;
  Jobs* jobs_;
  std::vector<model::Export> exports_;
};

}  // namespace warplens::gui
