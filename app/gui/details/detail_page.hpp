#pragma once

#include <QPointer>
#include <QWidget>

#include "app/gui/session/workspace.hpp"

class QLabel;

namespace warplens::gui {

/// One of the tabs under the views. It does no work while it is hidden.
class DetailPage : public QWidget {
  Q_OBJECT

 public:
  /// What goes beside the tabs while the page is up: a note, then the page's own controls.
  /// It has no parent at first, and is deleted with the page.
  [[nodiscard]] QWidget* header() const { return header_; }

  void addControl(QWidget* control);

  /// Refreshes the page now, or when it next comes up.
  void invalidate();

  /// It is what a figure of the page is called.
  [[nodiscard]] virtual QString title() const { return accessibleName(); }
  /// Tells whether a report offers a picture of it. Tables are given there as text.
  [[nodiscard]] virtual bool isFigure() const { return false; }

  /// Answers Ctrl+C. It gives false if a picture is to be copied instead.
  virtual bool copy();
  /// By default, that copies this text unless it is empty.
  [[nodiscard]] virtual QString copiedText() const { return {}; }

  DetailPage(const DetailPage&) = delete;
  DetailPage& operator=(const DetailPage&) = delete;
  ~DetailPage() override;

 protected:
  explicit DetailPage(const QString& title);

  virtual void refresh() = 0;

  void setNote(const QString& text);

  /// Parts stand side by side.
  void addPart(QWidget* part, int stretch = 1);
  /// If its work is cancelled or fails, the note says so and the page tries again when it next comes up.
  void watch(const Channel& channel);

  void showEvent(QShowEvent* event) override;

 private:
  QPointer<QWidget> header_;
  QLabel* note_;
  bool stale_ = true;
};

/// A page of one step is made from these.
struct PageContext {
  Workspace& workspace;
  NodeId step;
  const model::View& view;
};

/// A page about the result of one step.
class ResultPage : public DetailPage {
  Q_OBJECT

 protected:
  explicit ResultPage(const PageContext& context);

  [[nodiscard]] Workspace& workspace() const { return *workspace_; }
  [[nodiscard]] NodeId step() const { return step_; }

  virtual void showResult(const model::ResultInfo& result) = 0;
  void refresh() override;

 private:
  Workspace* workspace_;
  NodeId step_;
};

}  // namespace warplens::gui
