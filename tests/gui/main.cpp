#include <gtest/gtest.h>

#include "app/gui/application.hpp"
#include "tests/support/scratch_folder.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const warplens::test::ScratchFolder settings;
  qputenv("XDG_CONFIG_HOME", settings.path().c_str());
  qputenv("XDG_DATA_HOME", settings.path().c_str());
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const auto application = warplens::gui::createApplication(argc, argv);
  return RUN_ALL_TESTS();
}
