#include "app/gui/jobs/prompter.hpp"

namespace warplens::gui {

std::optional<std::string> Prompter::ask(const remote::Question& question,
                                         const std::function<bool()>& isWithdrawn) {
  const auto withdrawn = std::make_shared<std::atomic<bool>>();
  auto prompt = std::make_shared<Prompt>(question, std::promise<std::string>(), withdrawn);
  std::future<std::string> answer = prompt->answer.get_future();
  mailbox_.post([this, prompt = std::move(prompt)] { emit asked(prompt); });
  while (answer.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) {
    *withdrawn = isWithdrawn();
    if (*withdrawn) return std::nullopt;
  }
  try {
    return answer.get();
  } catch (const std::future_error&) {
    return std::nullopt;
  }
}

}  // namespace warplens::gui
