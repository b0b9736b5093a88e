// The lanes, the channels, the cache and the memory's bookkeeping all at once, for ThreadSanitizer.
#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <QCoreApplication>
#include <random>

#include "app/gui/jobs/channel.hpp"
#include "app/project/evaluator.hpp"
#include "app/project/sources.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

using gui::Channel;

/// Asks for numbered k-means runs, and checks what comes back.
class Asker {
 public:
  Asker(gui::Jobs& jobs, gui::Lane lane, std::shared_ptr<project::Evaluator> evaluator, int& answers)
      : evaluator_(std::move(evaluator)),
        answers_(&answers),
        channel_(jobs, lane, Channel::Outdated::finishesIfQuick) {}

  void ask(project::SourceId source, int k, bool losesGpu) {
    channel_.submit("Clustering",
                    [this, source, k, losesGpu, number = ++asked_, evaluator = evaluator_](
                        const Executor& executor, const gui::Job::Offer& offer) -> gui::Delivery {
                      if (losesGpu) throw DeviceLost("injected");
                      const auto contents = evaluator->load(executor, source, [&] {
                        return project::readSource(executor,
                                                   {.options = {{"kind", "blobs"}, {"rows", 3000}}});
                      });
                      const auto preview = [&](const std::function<project::Result()>& make) {
                        offer([&]() -> gui::Delivery {
                          return [this, number, k, result = make()] { take(number, k, result); };
                        });
                        return true;
                      };
                      const auto result = evaluator->evaluate(
                          executor, contents->data,
                          {.source = source, .analysis = "kmeans", .parameters = {{"k", k}}}, preview);
                      return [this, number, k, contents, result] {
                        held_ = contents;
                        take(number, k, *result);
                      };
                    });
  }

 private:
  void take(int number, int k, const project::Result& result) {
    EXPECT_GE(number, std::exchange(shown_, number));
    EXPECT_EQ(std::get<project::ClusterPicture>(result.picture).clustering.sizes.size(), k);
    ++*answers_;
  }

  std::shared_ptr<project::Evaluator> evaluator_;
  std::shared_ptr<const io::Contents> held_;
  int* answers_;
  int asked_ = 0;
  int shown_ = 0;
  Channel channel_;
};

TEST(Jobs, DeliverInOrderWhateverIsCancelledClosedOrEvicted) {
  // TBB's own synchronisation is hidden from the sanitizer, so each lane computes alone.
  const tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
  int count = 0;
  const QCoreApplication application(count, nullptr);
  const int actions = qEnvironmentVariable("WARPLENS_STRESS_ACTIONS", "1000").toInt();
  std::mt19937 engine(qEnvironmentVariableIntValue("WARPLENS_STRESS_SEED"));
  const auto below = [&](int limit) { return std::uniform_int_distribution(0, limit - 1)(engine); };
  int answers = 0;
  {
    const MemoryLimit limit(300'000);
    const auto evaluator = std::make_shared<project::Evaluator>(std::chrono::milliseconds(0));
    gui::Jobs jobs("cpu");
    std::array<std::optional<Asker>, 8> askers;
    for (int done = 0; done < actions; ++done) {
      std::optional<Asker>& asker = askers.at(below(askers.size()));
      const auto source = static_cast<project::SourceId>(below(3));
      if (!asker || below(20) == 0) asker.emplace(jobs, static_cast<gui::Lane>(below(4)), evaluator, answers);
      asker->ask(source, 2 + below(4), below(500) == 0);
      if (below(50) == 0) jobs.cancelAll();
      if (below(20) == 0) evaluator->release(source);
      for (const auto& job : jobs.active()) EXPECT_LE(job->progress().fraction, 1);
      QCoreApplication::processEvents(below(2) == 0 && !jobs.active().empty() ? QEventLoop::WaitForMoreEvents
                                                                              : QEventLoop::AllEvents);
      // However slow the workers are, some questions are left to be answered.
      while (done % 20 == 0 && !jobs.active().empty())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
  }
  std::cout << answers << " answers checked\n";
  EXPECT_GT(answers, actions / 20);
  EXPECT_EQ(hostMemoryInUse(), 0);
}

}  // namespace
}  // namespace warplens::test
