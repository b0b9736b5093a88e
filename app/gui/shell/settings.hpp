#pragma once

#include <QDialog>

#include "app/gui/jobs/channel.hpp"
#include "app/model/field.hpp"

class QComboBox;
class QLabel;
class QLineEdit;

namespace warplens::gui {

/// The values of model::backendFields that the user has saved. Options of the command line go before them.
model::Json savedBackendSettings();

/// Unknown follows the system.
Qt::ColorScheme savedScheme();
/// Applies it, and saves it.
void chooseScheme(Qt::ColorScheme scheme);

/// Which processor computes, and with how much of its memory.
class SettingsDialog : public QDialog {
  Q_OBJECT

 public:
  SettingsDialog(Jobs& jobs, QWidget* parent);

  void accept() override;

 private:
  void listGpus(const std::vector<model::GpuInfo>& gpus);

  Jobs* jobs_;
  QComboBox* processor_;
  QLineEdit* memory_;
  QLabel* fault_;
  Channel channel_;
};

}  // namespace warplens::gui
