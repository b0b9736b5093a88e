#include "app/model/field.hpp"

#include "app/model/catalogue.hpp"
#include "app/model/source_fields.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using model::Field;
using model::FieldKind;
using model::Json;

TEST(Fields, AreCompletedInOneOrder) {
  const auto& fields = model::findAnalysis("hysteresis").fields;
  EXPECT_EQ(
      model::validate(fields, {{"high", 2}, {"low", 1}}).dump(),
      R"({"low":1,"high":2,"up-to":null,"dark":false,"mode":"connected","connectivity":6,"seed":0,"min-voxels":1,)"
      R"("drop-border":false,"keep-largest":false,"fill-holes":false})");
}

TEST(Fields, RefuseWhatDoesNotFitAndNameTheField) {
  const auto refusal = [](const Json& values) {
    return errorOf([&] { model::validate(model::findAnalysis("kmeans").fields, values); });
  };
  EXPECT_THAT(refusal(Json::object()), mentions("[k]", "needs a value"));
  EXPECT_THAT(refusal({{"k", 0}}), mentions("[k]", "from 1 to 100,000"));
  EXPECT_THAT(refusal({{"k", 2.5}}), mentions("[k]", "whole number"));
  EXPECT_THAT(refusal({{"k", 2}, {"init", "random"}}), mentions("[init]", "kmeans++ | maxmin"));
  EXPECT_THAT(refusal({{"k", 2}, {"colour", 1}}), mentions("[colour]"));
}

TEST(Fields, AreParsedAsTyped) {
  const Field integer{.id = "n", .kind = FieldKind::integer};
  const Field range{.id = "range", .kind = FieldKind::number, .count = 2};
  const Field columns{.id = "columns", .kind = FieldKind::column, .count = Field::anyCount};
  EXPECT_EQ(model::parseField(integer, "1e9"), 1'000'000'000);
  EXPECT_EQ(model::parseField(integer, "18446744073709551615"), 18'446'744'073'709'551'615U);
  EXPECT_EQ(model::parseField(range, "-1.5,2"), Json({-1.5, 2}));
  EXPECT_EQ(model::parseField(columns, R"(12,"a, b")"), Json::array({"12", "a, b"}));
  for (const char* text : {"1,500", "ten", ""}) EXPECT_THROW(model::parseField(integer, text), UsageError);
  for (const char* text : {"1", "1,2,3", "1,nan"}) EXPECT_THROW(model::parseField(range, text), UsageError);
}

TEST(Fields, AllHaveALabelAndHelpAndADefaultThatFits) {
  std::vector<Field> fields(model::fileFields().begin(), model::fileFields().end());
  std::ranges::copy(model::generatorFields(), std::back_inserter(fields));
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    std::ranges::copy(analysis.fields, std::back_inserter(fields));
  }
  for (const Field& field : fields) {
    EXPECT_FALSE(field.label.empty() || field.help.empty()) << field.id;
    if (field.required) continue;
    EXPECT_EQ(model::validate({&field, 1}, Json::object())[field.id], field.defaultValue);
  }
}

}  // namespace
}  // namespace warplens::test
