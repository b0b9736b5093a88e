#pragma once

#include "app/engine/graph/batch.hpp"
#include "app/model/edits.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/local_engine.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplens::test {

/// It has a document, and an engine that computes it with no window.
class EngineTest : public testing::Test {
 protected:
  using NodeId = model::NodeId;
  using Json = model::Json;

  NodeId generate(const Json& options) { return document.add({.name = "Generated", .parameters = options}); }
  NodeId read(const std::string& text) {
    const std::string name = std::format("{}.csv", folder.fileCount());
    return document.add({.name = name, .path = folder.write(name, text)});
  }
  NodeId add(NodeId data, const std::string& analysis, const Json& values = Json::object()) {
    return addStep(document, data, model::findAnalysis(analysis), values);
  }
  NodeId derive(NodeId data, const std::string& name, const std::string& expression) {
    return add(data, "derive", {{"name", name}, {"expression", expression}});
  }
  NodeId openRows(NodeId data, const std::string& where) {
    return document.add({.name = "Part",
                         .analysis = model::openAnalysis,
                         .inputs = {{model::dataInput, {data, model::Port::table}}},
                         .where = where});
  }
  void limitTo(NodeId step, const std::string& where) {
    document.change(step, [&](model::Node& node) { node.where = where; });
  }

  void compute(model::Edit edit = {}) {
    engine.send(document, std::move(edit));
    engine.settle();
  }
  void set(NodeId step, const Json& changes) {
    setParameters(document, step, changes);
    compute();
  }

  Json report(NodeId step) {
    EXPECT_EQ(engine.state(step).status, model::Status::ready) << failureOf(step);
    return engine.ask(model::DetailsQuery{step}).report;
  }
  /// Gives what the command line would report, having computed nothing before.
  [[nodiscard]] Json freshReport(NodeId step) const {
    engine::Batch batch({"cpu"}, {});
    batch.compute(document, {{step}});
    return batch.result(step).result.report;
  }
  std::string failureOf(NodeId id) {
    const model::Failure& failure = engine.state(id).failure;
    return std::format("[{}] {}", failure.parameter, failure.message);
  }
  [[nodiscard]] model::ExportQuery exportOf(const model::Port& port) const {
    model::ExportQuery query{.target = port, .path = folder / "exported.csv"};
    std::ranges::copy(document.nodes(), std::back_inserter(query.nodes));
    return query;
  }
  std::string csvOf(NodeId data) {
    engine.ask(exportOf({data, model::Port::table}));
    return folder.read("exported.csv");
  }

  ScratchFolder folder;
  model::Document document;
  LocalEngine engine;
};

}  // namespace warplens::test
