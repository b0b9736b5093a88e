#pragma once

#include <QDialog>

#include "app/gui/jobs/channel.hpp"

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace warplens::gui {

/// Unknown follows the system.
Qt::ColorScheme savedScheme();
/// Applies it, and saves it.
void chooseScheme(Qt::ColorScheme scheme);

/// It says which processor computes, with how much of its memory, and in how many shards.
class SettingsDialog : public QDialog {
  Q_OBJECT

 public:
  SettingsDialog(Jobs& jobs, QWidget* parent);

  void accept() override;

 private:
  void listGpus(const std::vector<model::GpuInfo>& gpus);
  void applyShards();

  Jobs* jobs_;
  QString processorKey_;
  QString budgetKey_;
  QComboBox* processor_;
  QLineEdit* memory_;
  QSpinBox* shards_;
  QLabel* fault_;
  Channel channel_;
};

}  // namespace warplens::gui
