#pragma once

#include <QColor>
#include <QIcon>
#include <QObject>
#include <functional>

namespace warplens::widgets {

struct Theme {
  QColor window;
  QColor surface;
  QColor text;
  QColor muted;
  QColor border;
  QColor grid;
  QColor accent;
  QColor link;
  QColor tint;
  QColor error;
  QColor errorTint;
  /// For the rows that a selection leaves out.
  QColor unselected;
};

/// Styles the application, and tells the views that draw for themselves.
class Themes : public QObject {
  Q_OBJECT

 public:
  static Themes& instance();

  /// Unknown follows the system.
  void choose(Qt::ColorScheme scheme);
  [[nodiscard]] const Theme& current() const { return current_; }

  /// Gives one window the light theme's palette and style.
  static void styleLight(QWidget& window);
  /// Runs `paint` with the light theme as the current one. No window has time to show that.
  void inLight(const std::function<void()>& paint);

 signals:
  void changed();

 private:
  Themes();
  void apply();

  Qt::ColorScheme chosen_ = Qt::ColorScheme::Unknown;
  Theme current_;
};

inline const Theme& theme() {
  return Themes::instance().current();
}

/// One of resources/icons.
QIcon icon(std::string_view name);
QWidget* iconLabel(std::string_view name, int size);

}  // namespace warplens::widgets
