#pragma once

#include <QFrame>
#include <QImage>
#include <optional>

#include "widgets/chrome/legend.hpp"

class QHBoxLayout;
class QLabel;
class QMenu;
class QToolButton;
class QVBoxLayout;

namespace warplens::widgets {

/// It has the user's words for a figure. An empty title of an axis leaves it its own.
struct FigureText {
  QString title;
  QString xTitle;
  QString yTitle;
  QString caption;
};

/// The card around one view: a row of controls over the picture.
class ViewPanel : public QFrame {
  Q_OBJECT

 public:
  explicit ViewPanel(const QString& name, QWidget* parent = nullptr);

  /// What to call it away from the window, where its controls no longer say what it shows.
  [[nodiscard]] virtual QString title() const { return accessibleName(); }
  /// The user's words last only while the view has the title that it had when they were written.
  [[nodiscard]] std::optional<FigureText> figureText() const;
  void setFigureText(FigureText text, const QString& viewTitle);
  /// The picture without the controls; opaque.
  [[nodiscard]] QImage picture() const;
  /// What goes under the picture when it leaves the window, which may show that elsewhere.
  [[nodiscard]] virtual std::vector<Legend::Entry> caption() const { return {}; }

  /// The widgets that make the picture. A FigureStage borrows them, and has them put back.
  [[nodiscard]] QWidget& body() const { return *body_; }
  void takeBodyBack();

  /// What Ctrl+C does here: by default, copies the picture.
  virtual void copy() const;

  /// Shown under the picture, and saved with it; empty for none.
  void setWarning(const QString& text);

  /// Its button appears once this has been called.
  QMenu& menu();
  /// These put a control before all others, and after.
  void prependControl(QWidget* control);
  void appendButton(QWidget* button);

 signals:
  void figureRequested();

 protected:
  void addControl(QWidget* control, int stretch = 0);
  void addToPicture(QWidget* part, int stretch = 0);

 private:
  QHBoxLayout* controls_;
  QWidget* body_;
  QVBoxLayout* parts_;
  QHBoxLayout* buttons_;
  QToolButton* camera_;
  QToolButton* more_;
  QLabel* warning_;
  std::optional<FigureText> figureText_;
  QString titleOfFigureText_;
};

/// What a widget shows, with no transparency.
QImage grabOpaque(QWidget& widget, const QRect& area);

}  // namespace warplens::widgets
