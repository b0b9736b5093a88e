#pragma once

#include <QString>
#include <functional>
#include <optional>
#include <string>

class QWidget;

namespace warplens::gui {

/// Asks for a name, and gives nothing if the user declines. One that `isTaken` cannot be accepted.
std::optional<std::string> askForName(QWidget* parent, const QString& title, const std::string& present,
                                      const std::function<bool(const std::string&)>& isTaken = {});

}  // namespace warplens::gui
