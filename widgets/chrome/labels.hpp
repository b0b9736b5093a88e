// Names from files must never be taken for markup, and Qt guesses at it unless told.
#pragma once

#include <QLabel>
#include <QPainter>
#include <QString>
#include <QStyle>
#include <string_view>

namespace warplens::widgets {

inline QString toQt(std::string_view utf8) {
  return QString::fromUtf8(QByteArrayView(utf8));
}

/// `role` picks a rule of resources/style.qss.
template <class Widget>
Widget* withRole(Widget* widget, const char* role) {
  widget->setProperty("role", role);
  return widget;
}

/// Sets a property that the style sheet looks at.
inline void setStyleFlag(QWidget* widget, const char* name, bool on) {
  widget->setProperty(name, on);
  widget->style()->unpolish(widget);
  widget->style()->polish(widget);
  widget->update();
}

inline QLabel* plainLabel(const QString& text = {}, const char* role = "") {
  auto* label = withRole(new QLabel, role);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

inline QLabel* wrappingLabel(const QString& text = {}, const char* role = "") {
  QLabel* label = plainLabel(text, role);
  label->setWordWrap(true);
  label->setMinimumWidth(1);  // Or one long word, such as a path, widens the window.
  return label;
}

/// One line that takes what room there is, and ends with an ellipsis if that is too little.
class ElidingLabel : public QLabel {
 public:
  ElidingLabel() {
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter(this).drawText(rect(), Qt::AlignVCenter,
                            fontMetrics().elidedText(text(), Qt::ElideRight, width()));
  }
};

inline QString plainToolTip(const QString& text) {
  return text.isEmpty() ? text : "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

/// An error's message, which is written to follow a colon, as it reads on its own.
inline QString asSentence(const QString& message) {
  return message.isEmpty() ? message : message.left(1).toUpper() + message.mid(1) + '.';
}

/// For tabs, buttons and menus, where & marks a shortcut.
inline QString withoutMnemonics(QString text) {
  return text.replace('&', "&&");
}

}  // namespace warplens::widgets
