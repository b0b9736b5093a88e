#include "app/gui/application.hpp"

#include <QFile>
#include <clocale>

#include "app/gui/shell/settings.hpp"
#include "app/model/wire/codec.hpp"
#include "widgets/chrome/theme.hpp"

// Qt requires this to be outside any namespace.
static void linkCatalogue() {  // NOLINT(misc-use-anonymous-namespace)
  Q_INIT_RESOURCE(catalogue);
}

namespace warplens::gui {

std::unique_ptr<QApplication> createApplication(int& argc, char** argv) {
  auto application = std::make_unique<QApplication>(argc, argv);
  // Qt has just taken on the user's locale, under which C libraries would read "0.5" in a header as 0.
  std::setlocale(LC_NUMERIC, "C");  // NOLINT(concurrency-mt-unsafe): no worker exists yet.
  QApplication::setOrganizationName("WarpLens");
  QApplication::setApplicationName("WarpLens");
  QApplication::setApplicationVersion(WARPLENS_VERSION);
  QApplication::setDesktopFileName("org.warplens.WarpLens");  // Wayland finds the icon by it.
  linkCatalogue();
  QFile catalogue(":/catalogue");
  if (!catalogue.open(QFile::ReadOnly)) throw Error("the program is damaged: it has no list of analyses");
  model::installCatalogue(model::decodeCatalogue(QByteArrayView(catalogue.readAll())));
  widgets::Themes::instance().choose(savedScheme());
  return application;
}

}  // namespace warplens::gui
