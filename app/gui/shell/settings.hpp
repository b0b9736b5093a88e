#pragma once

#include <QDialog>

#include "app/project/field.hpp"

class QComboBox;
class QLabel;
class QLineEdit;

namespace warplens::gui {

/// The values of project::backendFields that the user has saved. Options of the command line go before them.
project::Json savedBackendSettings();

/// Unknown follows the system.
Qt::ColorScheme savedScheme();
/// Applies it, and saves it.
void chooseScheme(Qt::ColorScheme scheme);

/// Which processor computes, and with how much of its memory.
class SettingsDialog : public QDialog {
  Q_OBJECT

 public:
  explicit SettingsDialog(QWidget* parent);

  void accept() override;

 private:
  QComboBox* processor_;
  QLineEdit* memory_;
  QLabel* fault_;
};

}  // namespace warplens::gui
