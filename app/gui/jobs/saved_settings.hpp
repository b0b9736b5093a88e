// Each machine has its own settings, since a laptop's choice of the CPU is not meant for a server.
#pragma once

#include <QSettings>
#include <QUrl>

#include "app/model/field.hpp"
#include "app/model/remote.hpp"

namespace warplens::gui {

/// Its value is "cpu", or a GPU's number. An empty one leaves it to the program.
inline constexpr const char* processorKey = "compute/processor";
inline constexpr const char* budgetKey = "compute/gpu-memory";
inline constexpr const char* shardsKey = "compute/shards";
inline constexpr const char* launcherKey = "launcher";

/// The host is empty for this computer.
inline QString keyFor(const std::string& host, const QString& key) {
  return host.empty() ? key : "servers/" + QUrl::toPercentEncoding(QString::fromStdString(host)) + '/' + key;
}

inline int savedShards(const std::string& host) {
  return std::clamp(QSettings().value(keyFor(host, shardsKey)).toInt(), 1, model::Remote::mostShards);
}

inline QString savedLauncher(const std::string& host) {
  return QSettings().value(keyFor(host, launcherKey)).toString();
}

/// Gives the values of model::backendFields that the user has saved. Options of the command line go before
/// them.
inline model::Json savedBackendSettings(const std::string& host = {}) {
  const QString processor = QSettings().value(keyFor(host, processorKey)).toString();
  const QString budget = QSettings().value(keyFor(host, budgetKey)).toString();
  model::Json values = model::Json::object();
  if (processor == "cpu") values["backend"] = "cpu";
  if (processor.toInt() > 0) values["gpu"] = processor.toInt();
  if (!budget.isEmpty()) values["gpu-memory"] = budget.toStdString();
  return values;
}

}  // namespace warplens::gui
