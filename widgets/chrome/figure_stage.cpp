#include "widgets/chrome/figure_stage.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::widgets {
namespace {

QLabel* figureLabel(const QString& text, const char* role) {
  QLabel* label = wrappingLabel(text, role);
  label->setContentsMargins(8, 6, 8, 4);
  return label;
}

void titleAxes(const QWidget& body, const FigureText& text) {
  for (Plot* plot : body.findChildren<Plot*>()) {
    plot->overrideTitle(plot->xAxis, text.xTitle);
    plot->overrideTitle(plot->yAxis, text.yTitle);
  }
}

void tellOfPixelRatio(const QWidget& body) {
  for (QWidget* part : body.findChildren<QWidget*>()) {
    QEvent change(QEvent::DevicePixelRatioChange);
    QApplication::sendEvent(part, &change);
  }
}

}  // namespace

FigureStage::FigureStage(ViewPanel& panel, const Format& format, const FigureText& text)
    : panel_(&panel), format_(format), caption_(new Legend), focused_(panel.window()->focusWidget()) {
  setAttribute(Qt::WA_DontShowOnScreen);
  setAttribute(Qt::WA_QuitOnClose, false);
  if (format.light) Themes::styleLight(*this);
  setFixedSize(format.layoutSize());
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  if (!text.title.isEmpty()) layout->addWidget(figureLabel(text.title, "figure-title"));
  layout->addWidget(&panel.body(), 1);
  layout->addWidget(caption_);
  if (!text.caption.isEmpty()) layout->addWidget(figureLabel(text.caption, "muted"));
  titleAxes(panel.body(), text);
  // Its parts follow data that goes with the panel.
  connect(&panel, &QObject::destroyed, this, [body = &panel.body()] { delete body; });
  show();
  updateCaption();
  tellOfPixelRatio(panel.body());
}

FigureStage::~FigureStage() {
  if (!hasView()) return;
  titleAxes(panel_->body(), {});
  panel_->takeBodyBack();
  tellOfPixelRatio(panel_->body());
  if (focused_) focused_->setFocus();
}

void FigureStage::updateCaption() {
  caption_->setEntries(panel_->caption());
  layout()->activate();
}

void FigureStage::paintOn(QPaintDevice& device, QSizeF size) {
  const auto paint = [&] {
    QPainter painter(&device);
    painter.fillRect(QRectF({}, size), theme().surface);
    render(&painter, {}, {}, DrawChildren);
  };
  if (format_.light) {
    Themes::instance().inLight(paint);
  } else {
    paint();
  }
}

QImage FigureStage::image() {
  QImage image(format_.pixels, QImage::Format_RGB32);
  image.setDevicePixelRatio(format_.pixelRatio());
  paintOn(image, image.deviceIndependentSize());
  // The DPI is set after painting, since it would otherwise scale the fonts too.
  const int dotsPerMeter = qRound(format_.dotsPerInch / 0.0254);
  image.setDotsPerMeterX(dotsPerMeter);
  image.setDotsPerMeterY(dotsPerMeter);
  return image;
}

QByteArray FigureStage::pdf() {
  QBuffer file;
  file.open(QIODevice::WriteOnly);
  QPdfWriter writer(&file);
  writer.setCreator(QApplication::applicationName());
  writer.setTitle(panel_->accessibleName());
  writer.setResolution(static_cast<int>(pixelsPerInch));
  writer.setPageLayout(
      {QPageSize(size().toSizeF() / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch),
       QPageLayout::Portrait,
       {}});
  paintOn(writer, size() + QSize(1, 1));
  return file.data();
}

QByteArray FigureStage::svg() {
  QBuffer file;
  QSvgGenerator generator(QSvgGenerator::SvgVersion::Svg11);  // The default has no clipping.
  generator.setOutputDevice(&file);
  generator.setTitle(panel_->accessibleName());
  generator.setDescription(QApplication::applicationName());
  generator.setResolution(static_cast<int>(pixelsPerInch));
  generator.setSize(size());
  generator.setViewBox(rect());
  paintOn(generator, size());
  return file.data();
}

double pixelRatioOf(const QWidget& widget) {
  const auto* stage = qobject_cast<const FigureStage*>(widget.window());
  return stage != nullptr ? stage->format().pixelRatio() : widget.devicePixelRatioF();
}

}  // namespace warplens::widgets
