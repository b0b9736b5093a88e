#pragma once

#include "tests/io/file_test.hpp"

namespace warplens::test {

class TextFile : public FileTest {
 protected:
  [[nodiscard]] Texts table(std::string_view text, const io::ReadOptions& options = {}) const {
    return describe(std::get<Table>(read("data.csv", text, options).data));
  }
};

}  // namespace warplens::test
