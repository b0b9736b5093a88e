#include <QPushButton>
#include <QVBoxLayout>

#include "app/gui/form/editors.hpp"
#include "app/gui/form/item_row.hpp"
#include "widgets/chrome/buttons.hpp"

namespace warplens::gui {
namespace {

/// It has a line for each key, measure or column of a list.
class ItemsEditor : public FieldEditor {
 public:
  explicit ItemsEditor(const model::Field& described) : FieldEditor(described), lines_(new QVBoxLayout) {
    lines_->setSpacing(4);
    auto* all = qobject_cast<QBoxLayout*>(layout());
    all->setDirection(QBoxLayout::TopToBottom);
    all->setSpacing(0);
    all->addLayout(lines_);
    if (!isList()) return;
    auto* more = widgets::withRole(
        new QPushButton(described.kind == model::FieldKind::measure ? tr("Add a measure") : tr("Add a key")),
        "link");
    all->addWidget(more, 0, Qt::AlignLeft);
    connect(more, &QPushButton::clicked, this, [this] {
      const expression::Item next =
          field().kind == model::FieldKind::measure ? nextMeasure() : expression::Item{};
      addLine().setItem(next);
      if (!next.text.empty()) emit edited();
    });
  }

  void setTable(const model::TableInfo& table, const model::Json& /*value*/) override {
    table_ = table;
    for (ItemRow* row : rows_) row->setItem(expression::Item(row->item()));
  }

  [[nodiscard]] model::Json value() const override {
    std::vector<expression::Item> items;
    for (const ItemRow* row : rows_) {
      if (!row->item().text.empty()) items.push_back(row->item());
    }
    if (items.empty()) return {};
    if (field().kind != model::FieldKind::column) return expression::joinList(items);
    model::Json names = model::Json::array();
    for (const expression::Item& item : items) names.push_back(item.name());
    return names;
  }

  void setValue(const model::Json& value) override {
    std::vector<expression::Item> items =
        expression::trySplitList(value.is_string() ? model::toString(value) : "");
    for (const model::Json& name : value.is_array() ? value : model::Json())
      items.push_back({expression::quoteName(model::toString(name))});
    if (items.empty()) items.emplace_back();
    while (rows_.size() > items.size()) removeLine(rows_.back());
    while (rows_.size() < items.size()) addLine();
    for (std::size_t i = 0; i < items.size(); ++i) rows_[i]->setItem(items[i]);
  }

  void setAutomatic(const model::Json& value) override { setValue(value); }
  [[nodiscard]] bool isWide() const override { return true; }

 private:
  [[nodiscard]] bool isList() const { return field().isList || field().isOrdered; }

  /// Gives the mean of the first column of numbers that has none yet.
  [[nodiscard]] expression::Item nextMeasure() const {
    for (const model::ColumnInfo& column : table_.columns) {
      expression::Item mean = model::measureOf(column.name, model::columnMeasures().front());
      const auto isThat = [&](const ItemRow* row) { return row->item().text == mean.text; };
      if (column.kind == ColumnKind::number && !column.holdsClusters && std::ranges::none_of(rows_, isThat))
        return mean;
    }
    return {};
  }

  ItemRow& addLine() {
    auto* row = rows_.emplace_back(new ItemRow(field(), table_));
    connect(row, &ItemRow::edited, this, &FieldEditor::edited);
    if (isList()) {
      QToolButton* remove = widgets::iconButton("close", tr("Remove this line"));
      row->layout()->addWidget(remove);
      connect(remove, &QToolButton::clicked, this, [this, row] {
        rows_.size() > 1 ? removeLine(row) : row->setItem({});
        emit edited();
      });
    }
    lines_->addWidget(row);
    setFocusProxy(rows_.front());
    return *row;
  }

  void removeLine(ItemRow* row) {
    std::erase(rows_, row);
    setFocusProxy(rows_.front());
    row->hide();
    row->deleteLater();  // Its own button may have led here.
  }

  model::TableInfo table_;
  QVBoxLayout* lines_;
  std::vector<ItemRow*> rows_;
};

}  // namespace

FieldEditor* makeItemsEditor(const model::Field& field) {
  return new ItemsEditor(field);
}

}  // namespace warplens::gui
