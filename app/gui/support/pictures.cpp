#include "app/gui/support/pictures.hpp"

#include <QImageWriter>

#include "app/io/basics/replace_file.hpp"
#include "base/error.hpp"

namespace warplens::gui {

void writePicture(const QImage& picture, const std::filesystem::path& path) {
  io::replaceFile(path, [&](const std::filesystem::path& temporary) {
    QImageWriter writer(QString::fromStdString(temporary));
    if (!writer.write(picture)) throw Error(writer.errorString().toStdString());
  });
}

}  // namespace warplens::gui
