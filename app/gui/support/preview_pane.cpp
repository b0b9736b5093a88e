#include "app/gui/support/preview_pane.hpp"

#include "widgets/chrome/labels.hpp"
#include "widgets/table/grid_view.hpp"

namespace warplens::gui {

class PreviewPane::SliceSketch : public QWidget {
 public:
  SliceSketch() { setAccessibleName(PreviewPane::tr("Middle slice")); }

  void setImage(const QImage& image) {
    image_ = image;
    update();
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QRect target({}, image_.size().scaled(size() - QSize(8, 8), Qt::KeepAspectRatio).expandedTo({1, 1}));
    target.moveCenter(rect().center());
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(target, image_);
  }

 private:
  QImage image_;
};

PreviewPane::PreviewPane()
    : message_(widgets::wrappingLabel(tr("Looking at the file…"), "muted")),
      rows_(new widgets::GridView(tr("First rows"))),
      slice_(new SliceSketch) {
  widgets::withRole(this, "card");
  setContentsMargins(4, 4, 4, 4);
  message_->setAlignment(Qt::AlignCenter);
  message_->setMargin(24);
  for (QWidget* page : std::initializer_list<QWidget*>{message_, rows_, slice_}) addWidget(page);
}

void PreviewPane::showRows(const model::RowPage& rows,
                           const std::function<bool(const std::string&)>& isShown) {
  widgets::Grid grid{.rows = static_cast<int>(rows.cells.size())};
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < rows.columns.size(); ++i) {
    if (!isShown(rows.columns[i].name)) continue;
    shown.push_back(i);
    grid.headings.push_back(
        {widgets::toQt(rows.columns[i].name), rows.columns[i].kind == ColumnKind::number});
  }
  grid.cell = [cells = rows.cells, shown](int row, int column) {
    constexpr qsizetype longest = 48;
    const QString text = widgets::toQt(cells[row][shown[column]].text);
    return widgets::Grid::Cell{.text = text.size() > longest ? text.left(longest) + "…" : text,
                               .toolTip = text.left(20 * longest)};
  };
  rows_->setGrid(std::move(grid));
  setCurrentWidget(rows_);
}

void PreviewPane::showSlice(const model::GreyImage& slice) {
  slice_->setImage(
      QImage(slice.levels.data(), slice.width, slice.height, slice.width, QImage::Format_Grayscale8).copy());
  setCurrentWidget(slice_);
}

void PreviewPane::showMessage(const QString& message) {
  message_->setText(message);
  setCurrentWidget(message_);
}

}  // namespace warplens::gui
