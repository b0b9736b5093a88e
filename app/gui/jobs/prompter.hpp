#pragma once

#include <future>

#include "app/gui/jobs/mailbox.hpp"
#include "app/remote/ssh/login.hpp"

namespace warplens::gui {

/// It is a question that a connection waits for. Letting go of it with no answer declines it.
struct Prompt {
  remote::Question question;
  std::promise<std::string> answer;
  /// It turns true if no one waits for the answer any more.
  std::shared_ptr<const std::atomic<bool>> isWithdrawn;
};

/// It brings the questions of all connections to the UI thread.
class Prompter : public QObject {
  Q_OBJECT

 public:
  /// It is for Login::ask.
  std::optional<std::string> ask(const remote::Question& question, const std::function<bool()>& isWithdrawn);

 signals:
  void asked(const std::shared_ptr<warplens::gui::Prompt>& prompt);

 private:
  Mailbox mailbox_;
};

}  // namespace warplens::gui
