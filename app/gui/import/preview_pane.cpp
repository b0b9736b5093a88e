#include "app/gui/import/preview_pane.hpp"

#include "base/format.hpp"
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

QImage sketchSlice(const Volume& volume) {
  const Vector3 voxels = toVector(volume.shape);
  static constexpr double longestSide = 1024;
  const double aspect = voxels[0] * volume.geometry.spacing[0] / (voxels[1] * volume.geometry.spacing[1]);
  const auto side = [](double share) {
    return static_cast<int>(std::clamp(longestSide * share, 8.0, longestSide));
  };
  QImage image(side(aspect), side(1 / aspect), QImage::Format_Grayscale8);
  const auto valueAt = [&, view = volume.values.view()](Index x, Index y) {
    return view.value(y * volume.shape[1] / image.height() * volume.shape[0] +
                      x * volume.shape[0] / image.width());
  };

  // A few extreme voxels should not make the rest one grey.
  std::vector<double> sample;
  for (Index y = 0; y < image.height(); y += 4) {
    for (Index x = 0; x < image.width(); x += 4) {
      if (std::isfinite(valueAt(x, y))) sample.push_back(valueAt(x, y));
    }
  }
  if (sample.empty()) sample.push_back(0);
  std::ranges::sort(sample);
  const std::size_t outliers = sample.size() / 500;
  const bool hasSpread = sample[outliers] < sample[sample.size() - 1 - outliers];
  const double low = sample[hasSpread ? outliers : 0];
  const double high = sample[sample.size() - 1 - (hasSpread ? outliers : 0)];
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const double level = 255 * (valueAt(x, y) - low) / (high - low);
      image.scanLine(y)[x] = static_cast<uchar>(level > 0 ? std::min(level, 255.0) : 0);  // NaN is black.
    }
  }
  return image;
}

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

void PreviewPane::showRows(const Table& rows) {
  widgets::Grid grid{.rows = static_cast<int>(rows.rows())};
  for (const Column& column : rows.columns)
    grid.headings.push_back({widgets::toQt(column.name), column.kind == ColumnKind::number});
  grid.cell = [rows](int row, int column) {
    constexpr qsizetype longest = 48;
    const QString text = widgets::toQt(formatCell(rows.columns[column], row));
    return widgets::Grid::Cell{.text = text.size() > longest ? text.left(longest) + "…" : text,
                               .toolTip = text.left(20 * longest)};
  };
  rows_->setGrid(std::move(grid));
  setCurrentWidget(rows_);
}

void PreviewPane::showSlice(const QImage& slice) {
  slice_->setImage(slice);
  setCurrentWidget(slice_);
}

void PreviewPane::showMessage(const QString& message) {
  message_->setText(message);
  setCurrentWidget(message_);
}

}  // namespace warplens::gui
