#include <gtest/gtest.h>

#include "app/analyses/registry.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  warplens::model::installCatalogue(warplens::analyses::makeCatalogue());
  return RUN_ALL_TESTS();
}
