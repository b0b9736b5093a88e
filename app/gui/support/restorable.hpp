#pragma once

#include "app/model/field.hpp"

namespace warplens::gui {

/// A view whose settings are saved with the project, and come back when undo reopens its source.
class Restorable {
 public:
  /// An object. That of a panel has its kind in "view".
  [[nodiscard]] virtual model::Json state() const = 0;
  /// A file may have been edited: if the state is not sound, this throws a Json::exception, or keeps within
  /// limits.
  virtual void restore(const model::Json& state) = 0;

 protected:
  ~Restorable() = default;
};

}  // namespace warplens::gui
