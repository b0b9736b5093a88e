#include "app/remote/link/link.hpp"

#include <sys/socket.h>

#include <future>
#include <random>

#include "app/remote/link/child_process.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

std::string noise(std::size_t bytes) {
  std::string text(bytes, '\0');
  std::ranges::generate(text,
                        [random = std::mt19937(bytes)]() mutable { return static_cast<char>(random()); });
  return text;
}

class Links : public testing::Test {
 protected:
  static std::array<remote::Descriptor, 2> makeEnds() {
    std::array<int, 2> numbers{};
    socketpair(AF_UNIX, SOCK_STREAM, 0, numbers.data());
    return {remote::Descriptor(numbers[0]), remote::Descriptor(numbers[1])};
  }

  std::array<remote::Descriptor, 2> ends = makeEnds();
  remote::Link near{ends[0].get(), ends[0].get()};
};

class TwoLinks : public Links {
 protected:
  void TearDown() override { stop.request_stop(); }

  std::stop_source stop;
  remote::Link far{ends[1].get(), ends[1].get(), stop.get_token()};
  /// Receipts come only to an end that listens.
  std::future<void> listening =
      std::async(std::launch::async, [this] { std::ignore = errorOf([this] { far.receive(); }); });
};

TEST_F(TwoLinks, CompressWhatTheyCarry) {
  const std::string picture(5'000'000, 'a');
  far.send(picture);
  far.send("");
  EXPECT_TRUE(near.receive() == picture);
  EXPECT_LT(near.traffic().latestMessageBytes, 1000);
  EXPECT_EQ(near.receive(), "");
}

TEST_F(TwoLinks, LetAMessageOvertakeOneInTheBackground) {
  const std::string large = noise(5'000'000);
  far.sendInBackground(1, large);
  far.send("urgent");
  EXPECT_EQ(near.receive(), "urgent");
  EXPECT_LT(near.traffic().receivedBytes, 1'200'000);
  EXPECT_TRUE(near.receive() == large);
  EXPECT_FALSE(far.withdraw(1));
}

TEST_F(TwoLinks, ForgetWhatIsWithdrawnHalfWay) {
  far.sendInBackground(1, noise(5'000'000));
  far.sendInBackground(2, "next");
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_TRUE(far.withdraw(1));
  EXPECT_EQ(near.receive(), "next");
}

TEST(SpeedGauge, IgnoresTheOtherClockAndTheWaitBehindEarlierPackets) {
  remote::SpeedGauge gauge;
  gauge.take(500, 1.01, 18, true);
  EXPECT_EQ(gauge.bytesPerSecond(), infinity);
  for (const double arrived : {2.02, 2.03, 2.04}) gauge.take(501, arrived, 10'000, false);
  EXPECT_NEAR(gauge.bytesPerSecond(), 1e6, 1);
}

TEST_F(Links, RefuseDamagedAndOversizedMessages) {
  using enum remote::PacketKind;
  std::string huge = remote::compress(noise(100'000));
  huge.replace(5, 4, "\xff\xff\xff\x7f");  // The header has the size here.
  for (const auto& [frame, cause] : {std::pair{std::string("x"), "damaged"},
                                     {"\x7f"
                                      "12345678\n",
                                      "damaged"},
                                     {remote::Packet{message, "no zstd"}.frame(), "damaged"},
                                     {remote::Packet{end}.frame(), "damaged"},
                                     {remote::Packet{message, huge}.frame(), "limit"}}) {
    ASSERT_TRUE(remote::Stream(-1, ends[1].get()).writeFrame(frame));
    EXPECT_THAT(errorOf([&] { near.receive(); }), mentions(cause));
  }
}

}  // namespace
}  // namespace warplens::test
