#include "app/engine/graph/recipe.hpp"

#include <atomic>
#include <format>

#include "app/engine/graph/run_step.hpp"
#include "app/engine/sources/reread.hpp"
#include "app/engine/sources/sources.hpp"
#include "app/model/column_names.hpp"

namespace warplens::engine {
namespace {

std::optional<model::VolumeInfo> describeVolume(const analyses::Value& value, Key key) {
  const auto* volume = std::get_if<Volume>(&value);
  if (volume == nullptr) return std::nullopt;
  return model::VolumeInfo{volume->wholeShape(), volume->wholeGeometry(), volume->box(),
                           volume->values.type(), key};
}

/// The key stays the same in another engine, so that the window's views need not start afresh after a
/// restart.
Key keyOfContents(Key recipe, const model::Node& node, const io::Contents& contents) {
  KeyBuilder builder;
  builder.add(recipe).add(contents.fingerprint);
  if (node.isFile()) builder.addFile(node.path);
  if (const auto* volume = std::get_if<Volume>(&contents.data)) {
    const Geometry& geometry = volume->geometry;
    builder.add(model::toString({geometry.spacing, geometry.unit, geometry.origin, geometry.direction}));
  } else {
    for (const Column& column : std::get<Table>(contents.data).columns)
      builder.add(column.name).add(column.typeName()).add(column.timeZone);
  }
  return builder.key();
}

ComputedPtr makeComputed(const Executor& executor, analyses::Result result, model::ResultInfo info,
                         Key dataKey = 0) {
  const auto* table = std::get_if<Table>(&result.output);
  const Index rows = table != nullptr ? executor.shards().sum(table->rows()) : 0;
  return std::make_shared<const Computed>(
      std::move(result), std::make_shared<const model::ResultInfo>(std::move(info)), dataKey, rows);
}

std::vector<io::Note> notesOnNames(const model::Node& step, const Plan& plan) {
  const std::vector<std::string> own = model::ownColumnNames(step);
  if (step.descriptor().columnNaming.nameField.empty() || own.empty() || step.columnNames.empty() ||
      own == step.columnNames || !plan.layouts().contains(step.data().node))
    return {};
  return {{std::format(R"(the name "{}" was in use, so the column is called "{}")", own.front(),
                       step.columnNames.front())}};
}

}  // namespace

Recipe::Recipe(const model::Document& document, const Plan& plan, model::NodeId id, const ResultOf& resultOf,
               std::shared_ptr<Memo> memo, const Shards& shards)
    : node_(document.at(id)), where_(document.conditionOf(id)), memo_(std::move(memo)) {
  if (node_.inputs.empty()) {
    readers_ = document;
    return;
  }
  KeyBuilder builder;
  builder.add(where_).add(node_.isInPlace);
  for (const auto& [input, port] : node_.inputs) {
    const model::NodeId data = document.dataOf(port.node);
    if (node_.otherTable() != nullptr || (!node_.isData() && data != document.dataOf(id)))
      builder.add(names_[input] = document.at(data).name);
  }
  if (!node_.descriptor().channelField.empty()) {
    file_ = document.at(document.dataOf(id));
    firstChannel_ = resultOf(file_.id);
  }
  for (const auto& [input, reading] : plan.entries().at(id).readings)
    builder.add((sources_[input] = sourceOf(document, plan, reading, resultOf)).key);
  for (const std::filesystem::path& file : node_.namedFiles()) builder.addFile(file);
  // A file may change between two ranks' looks at it.
  inputKey_ = node_.namedFiles().empty() ? builder.key() : shards.broadcast(builder.key());

  data_ = resultOf(node_.data().node);
  if (!node_.isData()) {
    notes_ = notesOnNames(node_, plan);
    return;
  }
  if (const std::optional<model::NodeId> measurer = document.measurerOf(id)) {
    labelsOutput_ = document.at(*measurer).descriptor().objectTable()->describes;
  } else if (const model::Node& root = document.rootOf(id); resultOf(root.id) != nullptr) {
    // The file itself may have been closed, and then nothing else would say that it has changed.
    std::ranges::copy_if(resultOf(root.id)->info->notes, std::back_inserter(notes_),
                         [](const io::Note& note) { return note.parameter == model::changedNote; });
  }
}

Key Recipe::keyWith(const model::Json& parameters) const {
  KeyBuilder builder;
  builder.add(node_.analysis).add(inputKey_);
  // nlohmann::json sorts its members, so the order of the parameters does not change the key.
  builder.add(nlohmann::json(model::withDefaults(node_.descriptor().fields, parameters))
                  .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  for (const io::Note& note : notes_) builder.add(note.text);
  for (const std::string& name : node_.neededColumns) builder.add(name);
  if (readers_)
    builder.add(node_.id).add(node_.path.native()).add(node_.cells ? *node_.cells : std::string_view());
  return builder.key();
}

Key Recipe::slowKey() const {
  model::Json slow = node_.parameters;
  for (const model::Field& field : node_.descriptor().fields) {
    if (field.isQuick) slow[field.id] = nullptr;
  }
  return keyWith(slow);
}

ComputedPtr Recipe::run(LateExecutor& late, const Preview& preview) const {
  if (readers_) return read(late, preview);
  const Executor& executor = late.device();
  if (node_.isData()) return open(executor);
  try {
    return analyse(executor, preview);
  } catch (const Error&) {
    if (data_->objects && data_->rows == 0) throw Error("no object was found");
    throw;
  }
}

ComputedPtr Recipe::analyse(const Executor& executor, const Preview& preview) const {
  std::map<std::string, analyses::Value> inputs;
  for (const auto& [input, source] : sources_) inputs[input] = source.make(executor);
  const auto offer = [&](const std::function<analyses::Result()>& make) {
    return preview([&] {
      static std::atomic<std::uint64_t> previews = 0;
      ComputedPtr unfinished =
          finish(executor, make(), keyOf(key(), executor.shards().broadcast(++previews)), true);
      executor.finish();  // It goes to threads with other streams.
      return unfinished;
    });
  };
  const auto memo = [&](const model::Json& settings, const std::function<std::any()>& make) {
    return *memo_->get(executor, "reused", keyOf(inputKey_, model::toString(settings)), [&] {
      std::any made = make();
      executor.finish();
      return made;
    });
  };
  analyses::Result result = runStep(executor, node_, where_,
                                    {.preview = preview ? analyses::Preview(offer) : nullptr,
                                     .inputs = std::move(inputs),
                                     .names = names_,
                                     .memo = memo,
                                     .channel = readChannel(executor)});
  model::Json settled = node_.parameters;
  settled.update(result.settled);
  return finish(executor, std::move(result), keyWith(settled), false);
}

std::optional<Volume> Recipe::readChannel(const Executor& executor) const {
  if (firstChannel_ == nullptr) return std::nullopt;
  const model::Descriptor& analysis = node_.descriptor();
  const Index channel = model::validate(analysis.fields, node_.parameters)[analysis.channelField];
  if (const Index count = std::ssize(firstChannel_->info->channels); channel >= count) {
    throw ParameterError(analysis.channelField,
                         count == 0 ? "the file has only one channel"
                                    : std::format("the channels run from 0 to {}", count - 1));
  }
  return *memo_->get(executor, "channel", keyOf(firstChannel_->key(), channel), [&] {
    model::Node other = file_;
    other.parameters["channel"] = channel;
    LateExecutor ready(executor);
    auto volume = std::get<Volume>(readSource(ready, other).data);
    executor.finish();
    return volume;
  });
}

ComputedPtr Recipe::read(LateExecutor& late, const Preview& preview) const {
  const auto show = [&](Table first, Index columnsToCome) {
    preview([&] {
      const model::ResultInfo info{
          .key = keyOf(key(), columnsToCome), .isPreview = true, .columnsToCome = columnsToCome};
      return makeComputed(late.host(), {.output = std::move(first)}, info);
    });
  };
  // Steps that are there already may need any column.
  const bool showsFirst = preview && !node_.wasOpened;
  io::Contents contents = readForSteps(late, readers_.value_or(model::Document()), node_,
                                       showsFirst ? io::FirstColumnsSink(show) : nullptr);
  const Key identity = late.host().shards().broadcast(keyOfContents(key(), node_, contents));
  analyses::Result result{.output = analyses::toValue(std::move(contents.data))};
  model::ResultInfo info{.notes = std::move(contents.notes),
                         .volume = describeVolume(result.output, identity),
                         .fingerprint = contents.fingerprint,
                         .key = identity,
                         .channels = std::move(contents.channels),
                         .channel = contents.channel};
  return makeComputed(late.host(), std::move(result), std::move(info));
}

ComputedPtr Recipe::open(const Executor& executor) const {
  Dataset data = analyses::toDataset(executor, sources_.at(model::dataInput).make(executor));
  if (std::holds_alternative<Surface>(data)) throw Error("a surface can be exported, but not opened");
  try {
    if (auto* table = std::get_if<Table>(&data)) *table = rowsWhere(executor, *table, where_);
  } catch (const ParameterError& error) {
    throw Error(std::format("{}: it has the rows where {}, but {}", node_.name, where_, error.what()));
  }
  Computed opened = *finish(executor, {.output = analyses::toValue(std::move(data))}, key(), false);
  if (!labelsOutput_.empty() && where_.empty())
    opened.objects = std::get<analyses::VoxelLabels>(data_->output(executor, labelsOutput_));
  return std::make_shared<const Computed>(std::move(opened));
}

ComputedPtr Recipe::finish(const Executor& executor, analyses::Result result, Key key, bool isPreview) const {
  model::ResultInfo info{.headlines = result.headlines,
                         .notes = notes_,
                         .chosen = result.chosen,
                         .settled = result.settled,
                         .unused = result.unused,
                         .line = result.line,
                         .offered = std::move(result.offered),
                         .view = std::move(result.view),
                         .volume = describeVolume(result.output, key),
                         .key = key,
                         .isOfSomeRows = !where_.empty(),
                         .isPreview = isPreview};
  for (const std::string& note : result.notes) info.notes.push_back({note});
  return makeComputed(executor, std::move(result), std::move(info), data_->key());
}

}  // namespace warplens::engine
