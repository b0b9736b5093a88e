#pragma once

#include <QImage>

#include "app/gui/work/session.hpp"

namespace warplens::gui {

/// All that a report says, taken from the session at one moment.
struct Report {
  struct Picture {
    QString title;
    QImage image;
  };
  struct Section {
    SourceId source{};
    std::shared_ptr<const io::Contents> contents;
    /// Of a table: with the added columns.
    std::optional<Table> table;
    std::optional<Index> selectedRows;
    std::vector<Picture> pictures;
  };

  QString title;
  project::Document document;
  project::BackendChoice backend;
  std::vector<Section> sections;
  std::map<StepId, StepState> states;
};

/// One page that needs no other file. For a worker, since it summarises the columns.
QByteArray reportPage(const Executor& executor, const Report& report);

}  // namespace warplens::gui
