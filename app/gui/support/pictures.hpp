#pragma once

#include <QImage>
#include <filesystem>

namespace warplens::gui {

/// The extension picks the format. Throws Error if it cannot be written, and then an earlier file is whole.
void writePicture(const QImage& picture, const std::filesystem::path& path);

}  // namespace warplens::gui
