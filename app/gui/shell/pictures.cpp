#include "app/gui/shell/pictures.hpp"

#include <QImageWriter>

#include "app/io/files.hpp"
#include "base/error.hpp"

namespace warplens::gui {

void writePicture(const QImage& picture, const std::filesystem::path& path) {
  io::replaceFile(path, [&](const std::filesystem::path& temporary) {
    QImageWriter writer(QString::fromStdString(temporary));
    if (!writer.write(picture)) throw Error(writer.errorString().toStdString());
  });
}

}  // namespace warplens::gui
