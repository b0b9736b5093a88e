#include "app/model/catalogue.hpp"
#include "tests/cli/command_line.hpp"

namespace warplens::test {
namespace {

std::string completions(const std::string& words) {
  return runShell(ScratchFolder(), "\"$cli\" --complete " + words + " | cut -f 1 | tr '\\n' ' '").output;
}

TEST(Completion, OffersCommandsOptionsAndChoices) {
  EXPECT_EQ(completions("hi"), "histogram hide ");
  EXPECT_EQ(completions("kmeans t.csv --output-"), "--output-centers --output-profile ");
  EXPECT_EQ(completions("hysteresis scan.nrrd --mode c"), "connected classify ");
  EXPECT_EQ(completions("info t.csv --backend=cp"), "--backend=cpu ");
  EXPECT_EQ(completions("generate b"), "blobs bits ");
  EXPECT_EQ(completions("devices --j"), "--json ");
}

TEST(Completion, LeavesFilesAndFreeValuesToTheShell) {
  for (const char* words : {"kmeans ''", "kmeans t.csv --output ''", "hysteresis s.nrrd --low -",
                            "generate blobs b", "nothing -"})
    EXPECT_EQ(completions(words), "") << words;
}

TEST(ManPage, HasEveryCommandAndEachSharedOptionOnce) {
  const std::string page = runShell(ScratchFolder(), "\"$cli\" --man-page").output;
  for (const model::Descriptor& analysis : model::catalogue().analyses)
    EXPECT_THAT(page, mentions("\n.SS " + analysis.id + '\n'));
  EXPECT_THAT(page, mentions(R"(\-\-standardize)", R"(\-\-delimiter)"));
  EXPECT_EQ(page.find(R"(\-\-delimiter)"), page.rfind(R"(\-\-delimiter)"));
}

TEST(Devices, AreNamedOrTheReasonForNoneIsGiven) {
  const ScratchFolder folder;
  const auto report = nlohmann::json::parse(runShell(folder, "\"$cli\" devices --json").output);
  const std::string text = runShell(folder, "\"$cli\" devices").output;
  EXPECT_EQ(report.at("problem").is_null(), cuda::gpu().usable());
  if (cuda::gpu().usable()) {
    EXPECT_THAT(report["driver"]["version"].get<std::string>(),
                testing::MatchesRegex("[0-9]{3}(\\.[0-9]+)+"));
    EXPECT_EQ(report["gpus"][0]["compute_capability"], cuda::gpu().capability);
    EXPECT_THAT(text, mentions(cuda::gpu().name, report["driver"]["version"].get<std::string>()));
  } else {
    EXPECT_EQ(report["problem"], cuda::gpu().problem);
    EXPECT_THAT(text, mentions("Driver", "CPU", cuda::gpu().problem));
  }
}

}  // namespace
}  // namespace warplens::test
