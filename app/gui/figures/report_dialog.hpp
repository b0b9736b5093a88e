#pragma once

#include <QDialog>
#include <QPointer>

#include "app/gui/details/detail_page.hpp"
#include "app/gui/figures/report.hpp"
#include "app/gui/tabs/data_tab.hpp"

class QLineEdit;
class QListWidget;

namespace warplens::gui {

/// It lets the user choose what goes in a report, and in what order. Only the current data is ticked at
/// first.
class ReportDialog : public QDialog {
  Q_OBJECT

 public:
  struct Choice {
    Report::Part part;
    /// A figure is drawn from this.
    QPointer<widgets::ViewPanel> view;
    /// If the view has pages, it is of this one.
    QPointer<DetailPage> page;
  };

  ReportDialog(const Workspace& workspace, const QList<DataTab*>& tabs, const DataTab& current);

  [[nodiscard]] QString title() const;
  [[nodiscard]] std::vector<Choice> chosen() const;

 private:
  void offerPartsOf(const Workspace& workspace, const DataTab& tab, bool isCurrent);
  void shift(int by);

  QLineEdit* title_;
  QListWidget* list_;
  std::vector<Choice> offered_;
};

}  // namespace warplens::gui
