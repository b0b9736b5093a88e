#include "compute/text/text_pool.hpp"

#include <format>
#include <set>

#include "compute/backend/cpu.hpp"
#include "tests/support/data.hpp"

namespace warplens::test {
namespace {

void expectPooled(const Texts& texts) {
  const Executor executor(Device::cpu);
  const std::vector<std::string_view> views(texts.begin(), texts.end());
  const auto tickets = hostBuffer<std::int32_t>(std::ssize(texts));
  TextPool pool;
  cpu::forChunks(executor, std::ssize(texts), 1000, [&](Index begin, Index end) {
    pool.add(std::span(views).subspan(begin, end - begin), tickets.data() + begin);
  });
  const Column column = pool.finish(executor, tickets);

  std::set<std::string_view> distinct(views.begin(), views.end());
  distinct.erase("");
  EXPECT_TRUE(std::ranges::equal(*column.dictionary, distinct));
  EXPECT_TRUE(cellsOf(column) == texts);
}

TEST(TextPool, SortsManyIdsThatShareALongStart) {
  Texts ids;
  for (const int number : uniformIntegers(400'000, 0, 150'000, 1)) {
    ids.push_back(number % 50 == 0
                      ? ""
                      : std::format("{}{}", number % 3 == 0 ? "warehouse/north/aisle/" : "w", number));
  }
  expectPooled(ids);
}

TEST(TextPool, TellsTextsApartByEveryByte) {
  using namespace std::string_literals;
  const std::string vast(300'000, 'a');
  expectPooled(
      {"a", "a\0"s, "a\0\0"s, "é", "z", "aaaaaaaa", "aaaaaaaa\0"s, "aaaaaaaaa", vast + "b", vast, "", "a"});
  expectPooled({"", ""});
  expectPooled({});
}

}  // namespace
}  // namespace warplens::test
