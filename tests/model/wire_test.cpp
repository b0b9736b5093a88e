#include <random>

#include "app/model/coarse_slices.hpp"
#include "app/model/wire/codec.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/sample_events.hpp"

namespace warplens::test {
namespace {

model::Command sampleEdit() {
  return model::Edit{.revision = 7,
                     .changed = {{.id = model::NodeId{3},
                                  .name = "größe\xff",
                                  .path = "/a/b.csv",
                                  .parameters = {{"range", {-1.5, nullptr}},
                                                 {"seed", 18'446'744'073'709'551'615U},
                                                 {"on", true}},
                                  .inputs = {{model::dataInput, {model::NodeId{1}, "table"}}},
                                  .cells = std::make_shared<const std::string>("a\tb")}},
                     .dragged = model::NodeId{3}};
}

TEST(Messages, ComeBackAsTheyWereSent) {
  const model::Node sent = std::get<model::Edit>(sampleEdit()).changed.front();
  model::Node received =
      std::get<model::Edit>(model::decodeCommand(model::encode(sampleEdit()))).changed.front();
  EXPECT_EQ(*std::exchange(received.cells, sent.cells), *sent.cells);
  EXPECT_EQ(received, sent);
}

TEST(Messages, AreRefusedIfAnyPartIsMissingOrLeftOver) {
  const std::string bytes = model::encode(sampleEdit());
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT(errorOf([&] { model::decodeCommand(bytes.substr(0, size)); }), mentions("damaged")) << size;
  }
  EXPECT_THAT(errorOf([&] { model::decodeCommand(bytes + ' '); }), mentions("damaged"));
}

TEST(Messages, AreNeverTrustedForASize) {
  const std::string bytes = model::encode(sampleEdit());
  int refused = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string spoilt = bytes;
    spoilt[at] = '\x7f';
    refused += errorOf([&] { model::decodeCommand(spoilt); }) != "no error" ? 1 : 0;
  }
  EXPECT_GT(refused, std::ssize(bytes) / 2);
}

TEST(Messages, AreRefusedIfAViewWouldReadPastTheirLists) {
  const std::vector<model::Event> unsound{
      replyWith<model::ScatterQuery>(
          {.density = model::Density{.viewport = {.width = 9, .height = 9}, .levels = {1}}}),
      replyWith<model::ScatterQuery>({.x = {.kind = static_cast<ColumnKind>(99)}}),
      replyWith<model::HistogramQuery>({.whole = {.histogram = {{0, 1}, {1, 2, 3}}}}),
      replyWith<model::RowsQuery>({.columns = {{}, {}}, .cells = {{{}}}}),
      replyWith<model::DetailsQuery>({.grid = {{"a", "b"}, {"1"}}}),
      replyWith<model::PreviewQuery>({.slice = model::GreyImage{-1, -1, {0}}}),
      replyWith<model::SceneQuery>({.cells = {{{}, {1, 1, 1}}, {1, 1, 1}, {1 << 30, 1 << 30, 16}}}),
      replyWith<model::SliceQuery>({.stride = 0}),
      model::Update{.tables = {{}}}};
  for (const model::Event& event : unsound)
    EXPECT_THAT(errorOf([&] { model::decodeEvent(model::encode(event)); }), mentions("damaged"));
  for (const model::Event& event : sampleEvents())
    EXPECT_EQ(model::encode(model::decodeEvent(model::encode(event))), model::encode(event));
}

TEST(Messages, NameNoFileOutsideTheFolderThatTheUserChose) {
  for (const char* name : {"../.bashrc", "/etc/passwd", "scan.zarr/../../x", "", "scan.zarr/"}) {
    const std::string bytes = model::encode(replyWith<model::ListStagedQuery>({{name, 1}}));
    EXPECT_THAT(errorOf([&] { model::decodeEvent(bytes); }), mentions("damaged")) << name;
  }
}

TEST(Messages, AreDecodedOrRefusedWhateverBytesAreChanged) {
  std::mt19937 random(sampleEvents().size());
  int refused = 0;
  for (const model::Event& event : sampleEvents()) {
    for (int turn = 0; turn < 2000; ++turn) {
      std::string bytes = model::encode(event);
      for (int change = 0; change <= turn % 3; ++change)
        bytes[random() % bytes.size()] = static_cast<char>(random());
      refused += errorOf([&] { model::decodeEvent(bytes); }) != "no error" ? 1 : 0;
    }
  }
  EXPECT_GT(refused, 4000);
}

TEST(CoarseSlices, KeepTheMiddleOfEachSquareAndComeBackAtFullSize) {
  const model::SliceAnswer exact{.values = {1, 2, 3, 4, 5, 6, 7, 8, 9},
                                 .painted = {.labels = std::vector<Index>(9, 1)}};
  const model::SliceAnswer coarse = coarsened(exact, {3, 3}, 2);
  EXPECT_THAT(coarse.values, testing::ElementsAre(5, 6, 8, 9));
  EXPECT_TRUE(coarse.painted.labels.empty());
  EXPECT_THAT(atFullSize(coarse, {3, 3}).value_or(coarse).values,
              testing::ElementsAre(5, 5, 6, 5, 5, 6, 8, 8, 9));
  EXPECT_FALSE(atFullSize(exact, {4, 3}).has_value());
}

}  // namespace

}  // namespace warplens::test
