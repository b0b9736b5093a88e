#include "app/gui/support/send_to_server.hpp"

#include <QDir>
#include <QMessageBox>
#include <QProgressBar>
#include <QProgressDialog>

#include "app/gui/jobs/channel.hpp"
#include "app/gui/jobs/transfers.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

QStringList sendToServer(QWidget* parent, Jobs& jobs, const QStringList& paths) {
  if (jobs.engine().host().empty() || paths.isEmpty()) return paths;
  io::Paths data;
  for (const QString& path : paths) data.emplace_back(QDir::cleanPath(path).toStdString());

  constexpr int steps = 1000;
  const QString name = data.size() == 1 ? widgets::toQt(data.front().filename().native())
                                        : QObject::tr("%1 files").arg(data.size());
  const QString title = QObject::tr("Sending %1 to %2").arg(name, widgets::toQt(jobs.engine().host()));
  QProgressDialog dialog({}, QObject::tr("Cancel"), 0, steps, parent);
  dialog.setWindowTitle("WarpLens");
  QLabel* label = widgets::wrappingLabel(title);
  dialog.setLabel(label);
  dialog.setMinimumWidth(dialog.fontMetrics().averageCharWidth() * 60);
  Channel channel(jobs);
  QTimer poll;
  QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
    label->setText(channel.running() != nullptr ? title : QObject::tr("%1: waiting for the link").arg(title));
    // A modal dialog would run the event loop within setValue.
    dialog.findChild<QProgressBar*>()->setValue(
        channel.running() != nullptr ? static_cast<int>(channel.running()->fraction * steps) : 0);
  });
  poll.start(50);
  QStringList sent;
  QString failure;
  QObject::connect(&channel, &Channel::cancelled, &dialog, &QDialog::reject);
  QObject::connect(&channel, &Channel::failed, &dialog, [&](const Failure& why) {
    failure = widgets::asSentence(widgets::toQt(why.message));
    dialog.reject();
  });
  channel.converse(title, std::bind_front(upload, data), [&](const io::Paths& there) {
    for (const std::filesystem::path& path : there) sent << widgets::toQt(path.native());
    dialog.accept();
  });
  if (dialog.exec() == QDialog::Accepted) return sent;
  if (failure.isEmpty()) return {};
  QMessageBox box(QMessageBox::Warning, "WarpLens", failure, QMessageBox::Ok, parent);
  box.setTextFormat(Qt::PlainText);
  box.exec();
  return {};
}

}  // namespace warplens::gui
