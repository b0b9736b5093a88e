#include "app/gui/figures/save_figure.hpp"

#include <QMessageBox>
#include <format>

#include "app/gui/figures/drawing_wait.hpp"
#include "app/gui/figures/figure_dialog.hpp"
#include "app/gui/shell/file_dialogs.hpp"
#include "app/gui/shell/pictures.hpp"
#include "app/gui/volume/slice_panel.hpp"
#include "app/io/files.hpp"
#include "app/io/names.hpp"

namespace warplens::gui {
namespace {

using widgets::FigureStage;

void writeFigure(Session& session, FigureStage& stage, const std::filesystem::path& path) {
  const bool isPdf = io::hasExtension(path, ".pdf");
  if (isPdf || io::hasExtension(path, ".svg")) {
    session.save(path, [path, bytes = isPdf ? stage.pdf() : stage.svg()](const Executor& /*executor*/) {
      io::writeText(path, QByteArrayView(bytes));
    });
  } else {
    session.save(path,
                 [path, image = stage.image()](const Executor& /*executor*/) { writePicture(image, path); });
  }
}

/// "scan-007.png", with as many digits as the last slice of all needs.
std::filesystem::path numberedPath(const std::filesystem::path& path, int slice, Index slices) {
  return path.parent_path() / std::format("{}-{:0{}}{}", path.stem().string(), slice,
                                          std::to_string(slices - 1).size(), path.extension().string());
}

Index sliceCount(const SlicePanel* panel) {
  const bool steps = panel != nullptr && panel->display().settings().projection == Projection::none;
  return steps ? panel->display().whole().shape.at(panel->normal()) : 0;
}

void saveSliceRun(Session& session, SlicePanel& panel, const FigureDialog& choices,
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

  DrawingWait wait(session.jobs(), window, QObject::tr("Saving the slices…"),
                   static_cast<int>(slices.size()));
  FigureStage stage(panel, choices.format());
  bool failed = false;
  QObject::connect(&session, &Session::failed, &stage, [&] { failed = true; });
  for (const int slice : slices) {
    if (!display) return;
    display->moveSlice(normal, slice);
    stage.updateCaption();
    if (!wait.untilDrawn() || failed || !stage.hasView()) break;
    writeFigure(session, stage, pathOf(slice));
    wait.advance();
  }
  if (display) display->moveCrosshair(crosshair);
}

}  // namespace

void saveFigure(Session& session, widgets::ViewPanel& view, const QString& suggestedStem) {
  const QPointer alive(&view);  // Work goes on behind a dialog, and a lost GPU closes every view.
  QWidget* window = view.window();
  auto* slice = qobject_cast<SlicePanel*>(&view);
  FigureDialog choices(view.body().size(), static_cast<int>(sliceCount(slice)), window);
  if (choices.exec() != QDialog::Accepted) return;
  const std::filesystem::path path = askWhereToSaveFigure(window, suggestedStem).toStdString();
  if (path.empty() || !alive) return;
  if (!choices.slices().empty()) {
    saveSliceRun(session, *slice, choices, path);
    return;
  }
  DrawingWait wait(session.jobs(), window, QObject::tr("Drawing the figure…"));
  FigureStage stage(view, choices.format());
  if (wait.untilDrawn() && stage.hasView()) writeFigure(session, stage, path);
}

}  // namespace warplens::gui
