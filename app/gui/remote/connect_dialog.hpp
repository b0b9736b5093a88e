#pragma once

#include <QDialog>

#include "app/model/remote.hpp"

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace warplens::gui {

/// It asks which server is to compute. The recent ones are offered, each with its launcher and shards.
class ConnectDialog : public QDialog {
  Q_OBJECT

 public:
  ConnectDialog(const model::Remote& present, QWidget* parent);

  [[nodiscard]] model::Remote remote() const;
  void accept() override;

 private:
  QComboBox* host_;
  QLineEdit* launcher_;
  QSpinBox* shards_;
  QLabel* fault_;
};

/// The dialog offers this from now on.
void rememberRemote(const model::Remote& remote);

}  // namespace warplens::gui
