#pragma once

#include <QImage>

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

/// All that a report says, taken from the workspace at one moment.
struct Report {
  static constexpr std::size_t mostRows = 100;

  struct Picture {
    QString title;
    QImage image;
  };
  struct Section {
    NodeId source{};
    std::shared_ptr<const model::ResultInfo> data;
    /// It has the added columns too.
    std::optional<model::TableInfo> table;
    std::optional<Index> selectedRows;
    std::vector<Picture> pictures;
    /// It has at most `mostRows` of the numeric columns.
    std::vector<model::ColumnStatistics> statistics;
    bool hasMoreColumns = false;
  };

  QString title;
  model::Document document;
  std::string backend;
  std::vector<Section> sections;
  std::map<NodeId, NodeState> states;
  std::map<NodeId, model::TextGrid> details;
};

/// Gives one page that needs no other file. Encoding its pictures is slow, so a worker should call it.
QByteArray reportPage(const Report& report);

}  // namespace warplens::gui
