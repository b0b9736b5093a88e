#include "app/gui/figures/figure_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/forms/spin_box.hpp"
#include "widgets/plots/chart_plot.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::gui {
namespace {

using widgets::FigureStage;

enum class Unit : std::uint8_t { millimetres, inches, pixels };

constexpr const char* unitKey = "figure/unit";
constexpr const char* resolutionKey = "figure/resolution";
constexpr const char* lightKey = "figure/light";

/// In the pixels of the layout: less has no room for axes and a legend.
constexpr QSize smallestFigure{200, 120};
constexpr int mostPixelsAlongSide = 10'000;

/// A view with tabs has a plot on each, and the figure is of the one in front.
const widgets::Plot* shownPlotOf(const widgets::ViewPanel& view) {
  for (const widgets::Plot* plot : view.body().findChildren<widgets::Plot*>()) {
    if (plot->isVisibleTo(&view)) return plot;
  }
  return nullptr;
}

/// A view that is small on the screen would make a cramped figure.
QSize firstSizeOf(const widgets::ViewPanel& view) {
  return view.body().size().expandedTo({480, 320}).expandedTo(legibleSizeOf(view));
}

}  // namespace

QSize legibleSizeOf(const widgets::ViewPanel& view) {
  const auto* chart = view.findChild<const widgets::ChartPlot*>();
  const QSize titleAndLegend(0, 60);
  return chart != nullptr ? chart->legibleSize() + titleAndLegend : QSize();
}

FigureDialog::FigureDialog(const widgets::ViewPanel& view, int slices, QWidget* parent)
    : QDialog(parent),
      inches_(firstSizeOf(view).toSizeF() / FigureStage::pixelsPerInch),
      width_(widgets::spinBox<QDoubleSpinBox>(tr("Width"), 0, 99'999)),
      height_(widgets::spinBox<QDoubleSpinBox>(tr("Height"), 0, 99'999)),
      unit_(new QComboBox),
      resolution_(widgets::spinBox(tr("Resolution"), 48, 2400)),
      light_(new QCheckBox(tr("&Light background"))),
      run_(new QCheckBox(tr("Save a &range of slices as numbered images"), this)),
      outcome_(widgets::plainLabel({}, "muted")),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel)) {
  setWindowTitle(tr("Save a figure"));
  const QSettings settings;
  unit_->setAccessibleName(tr("Unit"));
  unit_->addItems({tr("mm"), tr("inches"), tr("pixels")});
  unit_->setCurrentIndex(std::clamp(settings.value(unitKey).toInt(), 0, unit_->count() - 1));
  resolution_->setValue(settings.value(resolutionKey, 300).toInt());
  resolution_->setSuffix(tr(" dpi"));
  light_->setChecked(settings.value(lightKey, true).toBool());
  widgets::withRole(buttons_->button(QDialogButtonBox::Save), "primary")->setText(tr("Save…"));

  auto* size = new QHBoxLayout;
  size->addWidget(width_, 1);
  size->addWidget(widgets::plainLabel("×"));
  size->addWidget(height_, 1);
  size->addWidget(unit_);
  auto* layout = new QFormLayout(this);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  addWords(*layout, view);
  layout->addRow(tr("Size"), size);
  layout->addRow(tr("Re&solution"), resolution_);
  layout->addRow({}, light_);
  run_->setVisible(slices > 1);
  setTabOrder(light_, run_);
  if (slices > 1) addSliceRun(*layout, slices);
  layout->addRow(outcome_);
  layout->addRow(buttons_);

  showSize();
  connect(unit_, &QComboBox::currentIndexChanged, this, &FigureDialog::showSize);
  for (const QDoubleSpinBox* box : {width_, height_})
    connect(box, &QDoubleSpinBox::valueChanged, this, &FigureDialog::takeSize);
  connect(resolution_, &QSpinBox::valueChanged, this, &FigureDialog::takeSize);
  connect(buttons_, &QDialogButtonBox::accepted, this, &FigureDialog::accept);
  connect(buttons_, &QDialogButtonBox::rejected, this, &FigureDialog::reject);
}

void FigureDialog::addWords(QFormLayout& layout, const widgets::ViewPanel& view) {
  const widgets::Plot* plot = shownPlotOf(view);
  const widgets::FigureText text =
      view.figureText().value_or(widgets::FigureText{plot != nullptr ? view.title() : QString()});
  const std::array labels{tr("Title"), tr("Horizontal axis"), tr("Vertical axis"), tr("Caption")};
  for (std::size_t i = 0; const QString& words : {text.title, text.xTitle, text.yTitle, text.caption}) {
    auto* edit = words_.at(i) = new QLineEdit(words);
    const bool isOfAxis = i == 1 || i == 2;
    edit->setAccessibleName(labels.at(i));
    edit->setPlaceholderText(isOfAxis && plot != nullptr ? plot->axisTitle(i == 1 ? plot->xAxis : plot->yAxis)
                                                         : tr("None"));
    layout.addRow(labels.at(i++), edit);
    layout.setRowVisible(edit, plot != nullptr || !isOfAxis);
  }
  words_.front()->selectAll();
}

widgets::FigureText FigureDialog::text() const {
  return {words_[0]->text(), words_[1]->text(), words_[2]->text(), words_[3]->text()};
}

void FigureDialog::addSliceRun(QFormLayout& layout, int slices) {
  firstLastStep_ = {widgets::spinBox(tr("From"), 0, slices - 1), widgets::spinBox(tr("To"), 0, slices - 1),
                    widgets::spinBox(tr("Interval"), 1, slices)};
  firstLastStep_[1]->setValue(slices - 1);
  auto* line = new QHBoxLayout;
  for (QSpinBox* box : firstLastStep_) {
    line->addWidget(widgets::plainLabel(box->accessibleName(), "muted"));
    line->addWidget(box, 1);
    box->setEnabled(false);
    connect(run_, &QCheckBox::toggled, box, &QWidget::setEnabled);
    connect(box, &QSpinBox::valueChanged, this, &FigureDialog::describe);
  }
  connect(run_, &QCheckBox::toggled, this, &FigureDialog::describe);
  layout.addRow({}, run_);
  layout.addRow({}, line);
}

double FigureDialog::unitsPerInch() const {
  return std::array<double, 3>{25.4, 1, static_cast<double>(resolution_->value())}.at(unit_->currentIndex());
}

void FigureDialog::showSize() {
  for (const auto& [box, inches] : {std::pair{width_, inches_.width()}, {height_, inches_.height()}}) {
    const QSignalBlocker blocker(box);
    box->setDecimals(static_cast<Unit>(unit_->currentIndex()) == Unit::inches ? 2 : 0);
    box->setValue(inches * unitsPerInch());
  }
  takeSize();
}

void FigureDialog::takeSize() {
  inches_ = QSizeF(width_->value(), height_->value()) / unitsPerInch();
  describe();
}

void FigureDialog::describe() {
  const QSize pixels = format().pixels;
  const QSize layout = format().layoutSize();
  QString fault;
  if (layout.expandedTo(smallestFigure) != layout)
    fault = tr("Too small for its text: at least 53 × 32 mm at this resolution.");
  if (std::max(pixels.width(), pixels.height()) > mostPixelsAlongSide)
    fault = tr("Too large: at most 10,000 pixels along a side.");
  const QString images = widgets::toQt(formatCount(std::max<Index>(1, std::ssize(slices())), "image"));
  outcome_->setText(fault.isEmpty() ? tr("%1 of %2 × %3 pixels. PDF and SVG keep text as text.")
                                          .arg(images)
                                          .arg(pixels.width())
                                          .arg(pixels.height())
                                    : fault);
  widgets::setStyleFlag(outcome_, "error", !fault.isEmpty());
  buttons_->button(QDialogButtonBox::Save)->setEnabled(fault.isEmpty());
}

FigureStage::Format FigureDialog::format() const {
  return {(inches_ * resolution_->value()).toSize(), static_cast<double>(resolution_->value()),
          light_->isChecked()};
}

std::vector<int> FigureDialog::slices() const {
  std::vector<int> positions;
  if (!run_->isChecked()) return positions;
  const auto [first, last] = std::minmax({firstLastStep_[0]->value(), firstLastStep_[1]->value()});
  for (int position = first; position <= last; position += firstLastStep_[2]->value())
    positions.push_back(position);
  return positions;
}

void FigureDialog::accept() {
  QSettings settings;
  settings.setValue(unitKey, unit_->currentIndex());
  settings.setValue(resolutionKey, resolution_->value());
  settings.setValue(lightKey, light_->isChecked());
  QDialog::accept();
}

}  // namespace warplens::gui
