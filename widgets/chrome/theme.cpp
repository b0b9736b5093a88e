#include "widgets/chrome/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QScopeGuard>
#include <QStyleHints>

#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {
namespace {

Theme lightTheme() {
  return {.window = 0xf3f5f8,
          .surface = 0xffffff,
          .text = 0x1c2430,
          .muted = 0x626d7d,
          .border = 0xd5dae2,
          .grid = 0xebeef3,
          .accent = 0x1f6fc5,
          .link = 0x1f6fc5,
          .tint = 0xe2edfa,
          .error = 0xb3261e,
          .errorTint = 0xfcebea,
          .unselected = 0xccd2db};
}

Theme darkTheme() {
  return {.window = 0x15181d,
          .surface = 0x1e2229,
          .text = 0xe4e8ee,
          .muted = 0x98a2b1,
          .border = 0x363c47,
          .grid = 0x292e37,
          .accent = 0x2f78cc,
          .link = 0x74b2f5,
          .tint = 0x223349,
          .error = 0xff8a80,
          .errorTint = 0x3a2224,
          .unselected = 0x474e5a};
}

QPalette paletteOf(const Theme& colors) {
  QPalette palette(colors.surface, colors.window);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
    palette.setColor(role, colors.text);
    palette.setColor(QPalette::Disabled, role, colors.muted);
  }
  palette.setColor(QPalette::Base, colors.surface);
  palette.setColor(QPalette::AlternateBase, colors.window);
  palette.setColor(QPalette::PlaceholderText, colors.muted);
  palette.setColor(QPalette::Highlight, colors.tint);
  palette.setColor(QPalette::Accent, colors.accent);
  palette.setColor(QPalette::Link, colors.link);
  return palette;
}

QString styleSheetOf(const Theme& colors) {
  QFile file(":/style.qss");
  QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
  // A name that starts with another comes before it.
  for (const auto& [name, color] :
       std::initializer_list<std::pair<const char*, QColor>>{{"@window", colors.window},
                                                             {"@surface", colors.surface},
                                                             {"@text", colors.text},
                                                             {"@muted", colors.muted},
                                                             {"@border", colors.border},
                                                             {"@grid", colors.grid},
                                                             {"@accent", colors.accent},
                                                             {"@link", colors.link},
                                                             {"@tint", colors.tint},
                                                             {"@errorTint", colors.errorTint},
                                                             {"@error", colors.error}}) {
    sheet.replace(name, color.name());
  }
  return sheet;
}

}  // namespace

Themes& Themes::instance() {
  static Themes themes;
  return themes;
}

Themes::Themes() : current_(lightTheme()) {
  QApplication::setStyle("Fusion");
  connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &Themes::apply);
}

void Themes::choose(Qt::ColorScheme scheme) {
  chosen_ = scheme;
  apply();
}

void Themes::apply() {
  const auto scheme =
      chosen_ == Qt::ColorScheme::Unknown ? QApplication::styleHints()->colorScheme() : chosen_;
  current_ = scheme == Qt::ColorScheme::Dark ? darkTheme() : lightTheme();
  QApplication::setPalette(paletteOf(current_));
  qobject_cast<QApplication*>(QApplication::instance())->setStyleSheet(styleSheetOf(current_));
  emit changed();
}

void Themes::styleLight(QWidget& window) {
  window.setPalette(paletteOf(lightTheme()));
  // Under a style sheet, a palette does not reach the children.
  window.setStyleSheet("* { color: " + lightTheme().text.name() + "; }" + styleSheetOf(lightTheme()));
}

void Themes::inLight(const std::function<void()>& paint) {
  const Theme before = std::exchange(current_, lightTheme());
  const auto back = qScopeGuard([&] {
    current_ = before;
    emit changed();
  });
  emit changed();
  paint();
}

QIcon icon(std::string_view name) {
  return QIcon(":/icons/" + toQt(name) + ".svg");
}

QWidget* iconLabel(std::string_view name, int size) {
  auto* label = new QLabel;
  label->setPixmap(icon(name).pixmap(size, size));
  return label;
}

}  // namespace warplens::widgets
