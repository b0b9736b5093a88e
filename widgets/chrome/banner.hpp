#pragma once

#include <QFrame>
#include <functional>
#include <vector>

namespace warplens::widgets {

/// Messages across the top of the window, which stay until they are dismissed and block nothing.
class Banner : public QFrame {
  Q_OBJECT

 public:
  /// A button that takes its message away and calls `apply`.
  struct Remedy {
    QString label;
    std::function<void()> apply;
  };
  using Remedies = std::vector<Remedy>;

  explicit Banner(QWidget* parent = nullptr);

  /// These add a row, so that a second message hides neither the first nor its buttons. Messages of one
  /// `topic` share a row, with the remedies of the last.
  void addNote(const QString& text, const Remedies& remedies = {});
  void addError(const QString& text, const Remedies& remedies = {}, const QString& topic = {});

  void remove(const QString& topic);
  void dismiss();

 private:
  struct Message {
    QString topic;
    QStringList lines;
    Remedies remedies;
    bool isError = false;
  };

  void add(Message message);
  void showMessages();
  QLayout* makeRow(const Message& message);

  std::vector<Message> messages_;
  QWidget* rows_ = nullptr;
};

}  // namespace warplens::widgets
