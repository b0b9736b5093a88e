#pragma once

#include <QImage>

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

/// All that a report says, taken from the workspace at one moment.
struct Report {
  static constexpr std::size_t mostRows = 100;

  struct Part {
    enum class Kind : std::uint8_t { figure, result, statistics, rows };
    Kind kind = Kind::figure;
    NodeId data{};
    /// It is the step of a result.
    NodeId step{};
    /// These three are of a figure.
    QString title;
    QString caption;
    QImage image;
  };

  /// It has what the report says of one piece of data.
  struct Section {
    NodeId source{};
    std::shared_ptr<const model::ResultInfo> data;
    /// It has the added columns too.
    std::optional<model::TableInfo> table;
    std::optional<Index> selectedRows;
    model::TextGrid rows;
    /// It has at most `mostRows` of the numeric columns.
    std::vector<model::ColumnStatistics> statistics;
    bool hasMoreColumns = false;
  };

  QString title;
  model::Document document;
  std::string backend;
  std::vector<Part> parts;
  std::map<NodeId, Section> sections;
  std::map<NodeId, NodeState> states;
  /// It has what the window calls each scan, channel and step of a scan.
  std::map<NodeId, std::string> voxelNames;
  std::map<NodeId, model::TextGrid> details;
};

/// Gives one page that needs no other file. Encoding its pictures is slow, so a worker should call it.
QByteArray reportPage(const Report& report);

}  // namespace warplens::gui
