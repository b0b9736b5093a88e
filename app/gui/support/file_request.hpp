// What a file dialog is to ask for, on either machine.
#pragma once

#include <QFileDialog>

#include "app/io/basics/file_types.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

struct FileFilter {
  QString name;
  QStringList extensions;

  static FileFilter of(const io::FileType& format) {
    FileFilter filter{widgets::toQt(format.name)};
    for (const std::string_view extension : format.extensions) filter.extensions << widgets::toQt(extension);
    return filter;
  }

  [[nodiscard]] QString text() const { return QString("%1 (*%2)").arg(name, extensions.join(" *")); }
};

struct FileRequest {
  QString title;
  /// AnyFile asks where to save.
  QFileDialog::FileMode mode = QFileDialog::ExistingFile;
  QList<FileFilter> filters;
  /// A file to be saved is first called this, with the extension of the first filter.
  QString stem;
  /// Whether a place on this computer will do, while the engine is on a server.
  bool mayBeLocal = true;

  [[nodiscard]] bool isToSave() const { return mode == QFileDialog::AnyFile; }
  [[nodiscard]] QString firstName() const {
    return isToSave() ? stem + filters.front().extensions.front() : "";
  }
};

}  // namespace warplens::gui
