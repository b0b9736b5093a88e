#pragma once

#include <QDialog>

#include "app/gui/jobs/channel.hpp"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace warplens::gui {

/// Unknown follows the system.
Qt::ColorScheme savedScheme();

/// It has the choices that hold for all data. Those about computing are kept for each machine.
class SettingsDialog : public QDialog {
  Q_OBJECT

 public:
  SettingsDialog(Jobs& jobs, QWidget* parent);

  void accept() override;

 private:
  void listGpus(const std::vector<model::GpuInfo>& gpus);
  void applyShards();
  void applyTheme();

  Jobs* jobs_;
  QString processorKey_;
  QString budgetKey_;
  QComboBox* theme_;
  QCheckBox* guard_;
  QComboBox* processor_;
  QLineEdit* memory_;
  QSpinBox* shards_;
  QLabel* fault_;
  Channel channel_;
};

}  // namespace warplens::gui
