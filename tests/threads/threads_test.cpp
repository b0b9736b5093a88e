// The lanes, the store, the pipes and the memory's bookkeeping all at once, for ThreadSanitizer.
#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <QCoreApplication>
#include <csignal>
#include <random>

#include "app/gui/jobs/channel.hpp"
#include "app/model/edits.hpp"
#include "tests/support/local_engine.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

using model::NodeId;

class Threads : public testing::Test {
 protected:
  int below(Index limit) { return std::uniform_int_distribution(0, static_cast<int>(limit) - 1)(random); }

  /// Opens or closes a table with a k-means on it, or changes its k. Gives the table.
  NodeId editAtRandom() {
    const std::vector<NodeId> open = document.allData();
    if (open.size() < 3) {
      const NodeId data = document.add({.parameters = {{"kind", "blobs"}, {"rows", 3000}}});
      addStep(document, data, model::findAnalysis("kmeans"), {{"k", 2}});
      addStep(document, data, model::findAnalysis("histogram"), {{"column", "cluster"}});
      return data;
    }
    const NodeId data = open[below(std::ssize(open))];
    if (below(20) == 0) {
      removeNode(document, data);
    } else {
      setParameters(document, document.stepsOf(data).front(), {{"k", 2 + below(4)}});
    }
    return data;
  }

  model::Query anyQueryAbout(NodeId data) {
    const std::string condition = std::format("cluster > {}", below(3));
    const std::array<model::Query, 4> queries{
        model::CountSelectionQuery{data, condition}, model::SortQuery{data, "cluster"},
        model::StatisticsQuery{data, {"x"}, condition}, model::ProfileQuery{data}};
    return queries.at(below(queries.size()));
  }

  int expectResultsOfTheDocument(LocalEngine& engine) const {
    int checked = 0;
    for (const NodeId data : document.allData()) {
      const NodeId step = document.stepsOf(data).front();
      if (engine.state(step).status != model::Status::ready) continue;
      EXPECT_EQ(std::get<model::ClusterData>(engine.state(step).result->view).sizes.size(),
                document.at(step).parameters["k"]);
      ++checked;
    }
    return checked;
  }

  int actions = qEnvironmentVariable("WARPLENS_STRESS_ACTIONS", "1000").toInt();
  std::mt19937 random{static_cast<unsigned>(qEnvironmentVariableIntValue("WARPLENS_STRESS_SEED"))};
  model::Document document;
};

TEST_F(Threads, OfTheEngineFollowTheDocumentWhateverIsCancelledClosedOrEvicted) {
  // TBB's own synchronisation is hidden from the sanitizer, so each lane computes alone.
  const tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
  int checked = 0;
  {
    const MemoryLimit limit(600'000);
    LocalEngine engine;
    std::vector<model::QueryId> asked;
    for (int done = 1; done <= actions; ++done) {
      const NodeId data = editAtRandom();
      engine.send(document, {.cancelsAll = below(50) == 0});
      asked.push_back(engine.begin(anyQueryAbout(data)));
      if (below(5) == 0) engine.cancel(asked[below(std::ssize(asked))]);
      if (below(2) == 0) continue;
      for (const model::QueryId id : std::exchange(asked, {})) std::ignore = engine.replyTo(id);
      if (below(5) > 0) continue;
      engine.settle();
      checked += expectResultsOfTheDocument(engine);
    }
  }
  EXPECT_GT(checked, actions / 20);
  EXPECT_EQ(hostMemoryInUse(), 0);
}

TEST_F(Threads, OfTheWindowDeliverInOrderWhateverIsCancelledOrKilled) {
  qputenv("TSAN_OPTIONS", "report_bugs=0");  // This is for the child, which uses TBB's threads.
  int count = 0;
  const QCoreApplication application(count, nullptr);
  gui::Jobs jobs({"cpu"});
  std::array<std::optional<gui::Channel>, 6> channels;
  std::array<int, channels.size()> shown{};
  int answers = 0;
  for (int done = 1; done <= actions; ++done) {
    const NodeId data = editAtRandom();
    jobs.engine().setDocument(document);
    const int which = below(channels.size());
    std::optional<gui::Channel>& channel = channels.at(which);
    if (!channel || below(20) == 0) channel.emplace(jobs, gui::Channel::Outdated::finishesIfQuick);
    const auto take = [&, which, done](const auto& /*answer*/) {
      EXPECT_GT(done, std::exchange(shown.at(which), done));
      ++answers;
    };
    if (below(2) == 0) {
      channel->ask("Counting", model::CountSelectionQuery{data, "x > 0"}, take);
    } else {
      channel->run(
          static_cast<gui::LocalLane>(below(3)), "Copying",
          [copy = document](const std::stop_token& /*stop*/) { return copy.allData(); }, take);
    }
    if (below(50) == 0) jobs.cancelAll();
    if (const pid_t pid = jobs.engine().processId(); pid != 0 && below(200) == 0) kill(pid, SIGKILL);
    QCoreApplication::processEvents();
    while (done % 20 == 0 && jobs.isBusy()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
  EXPECT_GT(answers, actions / 20);
}

}  // namespace

}  // namespace warplens::test
