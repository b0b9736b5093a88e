#include "app/gui/import/import_dialog.hpp"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QScreen>
#include <ranges>

#include "app/gui/form/parameter_form.hpp"
#include "app/gui/import/column_picker.hpp"
#include "app/gui/support/preview_pane.hpp"
#include "app/model/source_fields.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/forms/scrolling_column.hpp"

namespace warplens::gui {
namespace {

using model::Field;
using model::Json;
using widgets::toQt;

/// Sheets and their like are picked from a list.
std::vector<Field> dialogFields() {
  std::vector<Field> fields(model::fileFields().begin(), model::fileFields().end());
  for (Field& field : fields) {
    if (field.isListedByFile) field.kind = model::FieldKind::choice;
  }
  return fields;
}

/// Null where the reader took nothing, or something that the option could not be given.
Json foundValues(const io::Findings& found) {
  Json values = Json::object();
  for (const Field& field : model::fileFields()) {
    const auto spelt = found.options.find(field.id);
    if (spelt == found.options.end()) continue;
    try {
      values[field.id] = spelt->second.empty() ? Json() : model::parseField(field, spelt->second);
    } catch (const UsageError&) {
      values[field.id] = nullptr;
    }
  }
  return values;
}

}  // namespace

ImportDialog::ImportDialog(Jobs& jobs, const model::Node& source, const Failure& reason, QWidget* parent)
    : QDialog(parent),
      path_(source.path),
      cells_(source.cells),
      options_(source.parameters),
      firstFocus_(reason.parameter),
      channel_(jobs, Channel::Outdated::finishesIfQuick),
      reason_(widgets::wrappingLabel(toQt(reason.message))),
      form_(new ParameterForm(dialogFields(), false)),
      columns_(new ColumnPicker(options_)),
      columnsPanel_(makeColumnsPanel()),
      pane_(new PreviewPane),
      notes_(widgets::wrappingLabel({}, "muted")),
      needs_(widgets::wrappingLabel()),
      open_(widgets::withRole(new QPushButton(tr("Open")), "primary")) {
  setWindowTitle(tr("How to read %1").arg(toQt(path_.filename().native())));
  resize(QSize(1120, 640).boundedTo(screen()->availableSize() * 0.9));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(open_, QDialogButtonBox::AcceptRole);

  auto* right = new QVBoxLayout;
  right->addWidget(pane_, 1);
  right->addWidget(notes_);
  auto* middle = new QHBoxLayout;
  QWidget* options = widgets::scrollingColumn({form_});
  options->setFixedWidth(fontMetrics().averageCharWidth() * 50);
  middle->addWidget(options);
  middle->addWidget(columnsPanel_);
  middle->addLayout(right, 1);
  auto* bottom = new QHBoxLayout;
  bottom->addWidget(needs_, 1);
  bottom->addWidget(buttons);
  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(10);
  layout->addWidget(reason_);
  layout->addLayout(middle, 1);
  layout->addLayout(bottom);
  open_->setDefault(true);
  reason_->setVisible(!reason.message.empty());
  notes_->hide();
  columnsPanel_->hide();
  form_->showOnly({});
  form_->setValues(options_);

  connect(form_, &ParameterForm::edited, this, [this](const std::string& id, const Json& value) {
    options_[id] = value;
    lookAgain();
  });
  connect(form_, &ParameterForm::typingErrorChanged, this, &ImportDialog::showNeeds);
  connect(columns_, &ColumnPicker::ticksEdited, this, &ImportDialog::showContents);
  connect(columns_, &ColumnPicker::typeEdited, this, &ImportDialog::lookAgain);
  connect(&channel_, &Channel::failed, this, [this](const Failure& failure) {
    if (!form_->showError(failure)) pane_->showMessage(widgets::asSentence(widgets::toQt(failure.message)));
    open_->setEnabled(false);
  });
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(this, &QDialog::finished, &channel_, &Channel::invalidate);
  lookAgain();
}

QWidget* ImportDialog::makeColumnsPanel() {
  auto* panel = widgets::withRole(new QFrame, "card");
  panel->setFixedWidth(fontMetrics().averageCharWidth() * 38);
  auto* ticks = new QHBoxLayout;
  for (const bool ticked : {true, false}) {
    auto* button = widgets::withRole(new QPushButton(ticked ? tr("All") : tr("None")), "link");
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, ticked] { columns_->tickAll(ticked); });
    ticks->addWidget(button);
  }
  ticks->addStretch();
  auto* layout = new QVBoxLayout(panel);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->addWidget(columns_, 1);
  layout->addLayout(ticks);
  return panel;
}

Json ImportDialog::options() const {
  Json options = options_;
  columns_->updateOptions(options);
  const Json found = foundValues(preview_.found);
  for (const std::string& id : preview_.found.suggested) {
    if (options[id].is_null()) options[id] = found[id];
  }
  return options;
}

void ImportDialog::lookAgain() {
  columns_->updateOptions(options_);
  channel_.ask(tr("Previewing %1").arg(toQt(path_.filename().native())),
               model::PreviewQuery{path_, options_, cells_}, [this](model::FilePreview preview) {
                 preview_ = std::move(preview);
                 if (preview_.rows) columns_->setColumns(preview_.rows->columns);
                 showOptions();
                 showContents();
               });
}

void ImportDialog::showOptions() {
  const io::Findings& found = preview_.found;
  const std::optional<Failure>& error = preview_.failure;
  // After an error the reader has not come to all options, and those that were shown stay.
  if (!error) shown_.clear();
  std::ranges::copy(std::views::keys(found.options), std::inserter(shown_, shown_.end()));
  if (error) shown_.insert(error->parameter);
  if (!firstFocus_.empty()) shown_.insert(firstFocus_);
  form_->showOnly(shown_);
  for (const auto& [id, parts] : found.parts) {
    std::vector<model::Choice> choices;
    for (const auto& [name, description] : parts)
      choices.push_back({name, description.empty() ? name : std::format("{} ({})", name, description)});
    form_->offer(id, choices);
  }
  form_->showChosen(foundValues(found), {});
  if (const QString id = toQt(std::exchange(firstFocus_, {})); !id.isEmpty()) {
    if (auto* editor = form_->findChild<QWidget*>(id)) editor->setFocus();
  }
}

void ImportDialog::showContents() {
  const std::optional<Failure>& error = preview_.failure;
  form_->showError({});
  if (error) pane_->showMessage(toQt(error->message) + '.');
  if (error && reason_->text().contains(toQt(error->message))) reason_->hide();
  QStringList notes;
  for (const io::Note& note : preview_.notes | std::views::take(4))
    notes << widgets::asSentence(toQt(note.text));
  if (preview_.rows || preview_.slice) columnsPanel_->setVisible(preview_.rows.has_value());
  if (preview_.rows) pane_->showRows(*preview_.rows, std::bind_front(&ColumnPicker::isTicked, columns_));
  if (preview_.slice) pane_->showSlice(*preview_.slice);
  notes_->setText(notes.join('\n'));
  notes_->setVisible(!notes.isEmpty());
  showNeeds();
}

void ImportDialog::showNeeds() {
  const io::Findings& found = preview_.found;
  const std::optional<Failure>& error = preview_.failure;
  needs_->clear();
  // A file may open although it has no preview, unless an option is at fault.
  open_->setEnabled(!form_->hasTypingError() && (!error || error->parameter.empty()));
  if (!preview_.rows && !preview_.slice) return;

  std::string what;
  double bytes = 0;
  if (!preview_.rows) {
    what = std::format("{} voxels of {}", formatShape(found.shape), nameOf(preview_.voxelType));
    bytes = static_cast<double>(voxelCount(found.shape) * sizeOf(preview_.voxelType));
  } else {
    Index columns = 0;
    for (const model::ColumnInfo& column : preview_.rows->columns) {
      if (!columns_->isTicked(column.name)) continue;
      ++columns;
      bytes += static_cast<double>(found.rows) * static_cast<double>(sizeOf(column.type));
    }
    if (columns == 0) open_->setEnabled(false);
    const auto rows = static_cast<double>(found.rows);
    what = std::format(
        "{}{} of {}", found.rowsAreEstimated ? "About " : "",
        formatCount(found.rowsAreEstimated ? std::llround(roundToPrecision(rows, rows / 10)) : found.rows,
                    "row"),
        formatCount(columns, "column"));
  }
  const bool fits = bytes < static_cast<double>(preview_.memory);
  const QString beyond = preview_.onGpu
                             ? tr(". The rest is streamed, which is slower.")
                             : tr(". That fits only if it is a raw, NPY or Arrow file, which stays on disk.");
  needs_->setText(tr("%1: %2 of the %3’s %4 of memory%5")
                      .arg(toQt(what), toQt(formatBytes(std::llround(std::min(bytes, 1e18)))),
                           preview_.onGpu ? tr("GPU") : tr("computer"), toQt(formatBytes(preview_.memory)),
                           fits ? "" : beyond));
  widgets::setStyleFlag(needs_, "error", !fits);
}

}  // namespace warplens::gui
