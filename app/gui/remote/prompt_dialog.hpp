#pragma once

#include "app/gui/jobs/prompter.hpp"

namespace warplens::gui {

/// Shows a connection's question over the window, without waiting for the answer.
void showPrompt(const std::shared_ptr<Prompt>& prompt, QWidget* window);

}  // namespace warplens::gui
