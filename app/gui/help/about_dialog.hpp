#pragma once

#include <QDialog>

#include "app/gui/jobs/channel.hpp"

class QFormLayout;

namespace warplens::gui {

/// The version, and the driver and GPUs that were found.
class AboutDialog : public QDialog {
  Q_OBJECT

 public:
  AboutDialog(Jobs& jobs, QWidget* parent);

 private:
  void addFact(const QString& name, const QString& value);

  QFormLayout* facts_;
  /// For a report of a fault.
  QString plainText_;
  Channel channel_;
};

}  // namespace warplens::gui
