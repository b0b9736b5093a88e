#pragma once

#include <QPointer>
#include <QWidget>

#include "widgets/chrome/view_panel.hpp"

namespace warplens::widgets {

/// While it lives, it holds a view's picture off the screen, at a figure's size. The view asks for what that
/// size needs as it would after any resize, so a figure is drawn by the very code that draws the window.
class FigureStage : public QWidget {
  Q_OBJECT

 public:
  /// Of the pixels that widgets are laid out in.
  static constexpr double pixelsPerInch = 96;

  struct Format {
    /// Of an image.
    QSize pixels;
    double dotsPerInch = pixelsPerInch;
    bool light = true;

    [[nodiscard]] double pixelRatio() const { return dotsPerInch / pixelsPerInch; }
    [[nodiscard]] QSize layoutSize() const { return pixels / pixelRatio(); }
  };

  FigureStage(ViewPanel& panel, const Format& format, const FigureText& text = {});
  FigureStage(const FigureStage&) = delete;
  FigureStage& operator=(const FigureStage&) = delete;
  ~FigureStage() override;

  [[nodiscard]] const Format& format() const { return format_; }
  /// False once the view has been closed.
  [[nodiscard]] bool hasView() const { return !panel_.isNull(); }
  void updateCaption();

  [[nodiscard]] QImage image();
  /// Whole files, with text as text and shapes as shapes.
  [[nodiscard]] QByteArray pdf();
  [[nodiscard]] QByteArray svg();

 private:
  void paintOn(QPaintDevice& device, QSizeF size);

  QPointer<ViewPanel> panel_;
  Format format_;
  Legend* caption_;
  QPointer<QWidget> focused_;
};

inline bool isStaged(const QWidget& widget) {
  return qobject_cast<const FigureStage*>(widget.window()) != nullptr;
}

inline bool isInLightFigure(const QWidget& widget) {
  const auto* stage = qobject_cast<const FigureStage*>(widget.window());
  return stage != nullptr && stage->format().light;
}

/// Use this in place of devicePixelRatioF, which is that of a screen.
double pixelRatioOf(const QWidget& widget);

}  // namespace warplens::widgets
