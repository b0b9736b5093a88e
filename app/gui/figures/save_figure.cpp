#include "app/gui/figures/save_figure.hpp"

#include <QMessageBox>
#include <format>

#include "app/gui/figures/drawing_wait.hpp"
#include "app/gui/figures/figure_dialog.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/gui/support/pictures.hpp"
#include "app/gui/volume/slice_panel.hpp"
#include "app/io/basics/names.hpp"
#include "app/io/basics/replace_file.hpp"

namespace warplens::gui {
namespace {

using widgets::FigureStage;

void writeFigure(Workspace& workspace, FigureStage& stage, const std::filesystem::path& path) {
  const bool isPdf = io::hasExtension(path, ".pdf");
  if (isPdf || io::hasExtension(path, ".svg")) {
    workspace.exporter().save(path, [path, bytes = isPdf ? stage.pdf() : stage.svg()] {
      io::writeText(path, QByteArrayView(bytes));
    });
  } else {
    workspace.exporter().save(path, [path, image = stage.image()] { writePicture(image, path); });
  }
}

/// "scan-007.png", with as many digits as the last slice of all needs.
std::filesystem::path numberedPath(const std::filesystem::path& path, int slice, Index slices) {
  return path.parent_path() / std::format("{}-{:0{}}{}", path.stem().string(), slice,
                                          std::to_string(slices - 1).size(), path.extension().string());
}

Index sliceCount(const SlicePanel* panel) {
  const bool steps = panel != nullptr && panel->display().settings().projection == Projection::none;
  return steps ? panel->display().volume().shape.at(panel->normal()) : 0;
}

void saveSliceRun(Workspace& workspace, SlicePanel& panel, const FigureDialog& choices,
                  const std::filesystem::path& path) {
  const std::vector<int> slices = choices.slices();
  const auto pathOf = [path, count = sliceCount(&panel)](int slice) {
    return numberedPath(path, slice, count);
  };
  const QPointer display(&panel.display());
  const int normal = panel.normal();
  const Shape crosshair = display->crosshair();
  QWidget* window = panel.window();
  if (std::ranges::any_of(slices, [&](int slice) { return QFileInfo(pathOf(slice)).exists(); }) &&
      QMessageBox::question(window, choices.windowTitle(),
                            QObject::tr("There are numbered images of that name already. Replace them?")) !=
          QMessageBox::Yes)
    return;
  if (!display) return;

  DrawingWait wait(workspace.jobs(), window, QObject::tr("Saving the slices…"),
                   static_cast<int>(slices.size()));
  FigureStage stage(panel, choices.format(), choices.text());
  bool failed = false;
  QObject::connect(&workspace, &Workspace::failed, &stage, [&] { failed = true; });
  for (const int slice : slices) {
    if (!display) return;
    display->moveSlice(normal, slice);
    stage.updateCaption();
    if (!wait.untilDrawn() || failed || !stage.hasView()) break;
    writeFigure(workspace, stage, pathOf(slice));
    wait.advance();
  }
  if (display) display->moveCrosshair(crosshair);
}

}  // namespace

void saveFigure(Workspace& workspace, widgets::ViewPanel& view, const QString& suggestedStem) {
  const QPointer alive(&view);  // Work goes on behind a dialog, and may close the view.
  QWidget* window = view.window();
  auto* slice = qobject_cast<SlicePanel*>(&view);
  FigureDialog choices(view, static_cast<int>(sliceCount(slice)), window);
  if (choices.exec() != QDialog::Accepted || !alive) return;
  view.setFigureText(choices.text(), view.title());
  const std::filesystem::path path = askWhereToSaveFigure(window, suggestedStem).toStdString();
  if (path.empty() || !alive) return;
  if (!choices.slices().empty()) {
    saveSliceRun(workspace, *slice, choices, path);
    return;
  }
  DrawingWait wait(workspace.jobs(), window, QObject::tr("Drawing the figure…"));
  FigureStage stage(view, choices.format(), choices.text());
  if (wait.untilDrawn() && stage.hasView()) writeFigure(workspace, stage, path);
}

}  // namespace warplens::gui
