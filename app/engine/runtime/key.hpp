#pragma once

#include <filesystem>

#include "app/model/column_info.hpp"

namespace warplens::engine {

using model::Key;

/// It hashes the parts of a recipe, in order.
class KeyBuilder {
 public:
  KeyBuilder& add(std::string_view text) {
    add(text.size());
    parts_ += text;
    return *this;
  }

  template <class T>
    requires(std::is_arithmetic_v<T> || std::is_enum_v<T>)
  KeyBuilder& add(T value) {
    parts_.append(reinterpret_cast<const char*>(&value), sizeof(value));
    return *this;
  }

  /// Adds what tells this file from an earlier one of its name.
  KeyBuilder& addFile(const std::filesystem::path& path);

  [[nodiscard]] Key key() const { return std::hash<std::string>{}(parts_); }

 private:
  std::string parts_;
};

template <class... Parts>
Key keyOf(const Parts&... parts) {
  KeyBuilder builder;
  (builder.add(parts), ...);
  return builder.key();
}

}  // namespace warplens::engine
