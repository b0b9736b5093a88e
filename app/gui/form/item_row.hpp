#pragma once

#include <QWidget>

#include "app/model/field.hpp"
#include "app/model/measures.hpp"

class QComboBox;

namespace warplens::gui {

/// It makes one key or one measure with the mouse, from a column and a way to derive from it.
class ItemRow : public QWidget {
  Q_OBJECT

 public:
  /// The field and the table must outlive it.
  ItemRow(const model::Field& field, const model::TableInfo& table);

  /// An expression that the lists cannot make is shown as it is written. An empty one stands for none.
  void setItem(const expression::Item& item);
  [[nodiscard]] const expression::Item& item() const { return item_; }

 signals:
  void edited();

 private:
  [[nodiscard]] bool isMeasure() const { return field_->kind == model::FieldKind::measure; }
  [[nodiscard]] std::span<const model::Derivation> derivations() const;
  void showColumns(const std::optional<model::Derived>& derived);
  void showDerivations(const std::optional<model::Derived>& derived);
  void takeChoice();

  const model::Field* field_;
  const model::TableInfo* table_;
  expression::Item item_;
  QComboBox* columns_;
  QComboBox* derivations_;
};

}  // namespace warplens::gui
