#include "compute/backend/loops.hpp"
#include "compute/generate/sample_rules.hpp"
#include "compute/generate/samples.hpp"

namespace warplens {
namespace {

/// It holds this rank's rows of a table, for one rule to fill.
struct EmptyColumns {
  const Executor* executor;
  Range own;
  Table table;

  EmptyColumns(const Executor& on, Index rows) : executor(&on), own(on.shards().evenly(rows).own()) {}

  template <class T>
  T* add(const std::string& name, ColumnKind kind = ColumnKind::number) {
    const auto values = executor->allocate<T>(own.size());
    table.columns.push_back({.name = name, .values = Array(values), .kind = kind});
    return values.data();
  }

  std::int32_t* addText(const std::string& name, std::span<const char* const> texts) {
    auto* codes = add<std::int32_t>(name, ColumnKind::text);
    Dictionary dictionary;
    std::ranges::copy(texts, std::back_inserter(dictionary));
    table.columns.back().dictionary = std::make_shared<const Dictionary>(std::move(dictionary));
    return codes;
  }
};

}  // namespace

Table generateTrips(const Executor& executor, Index rows, std::uint64_t seed) {
  using generating::Trip;
  executor.report("Generating", 0, 1);
  EmptyColumns columns(executor, rows);
  forEach(executor, columns.own.size(),
          Trip{.random = {{seed}, columns.own.begin},
               .pickup = columns.add<std::int64_t>("pickup", ColumnKind::timestamp),
               .zone = columns.addText("zone", Trip::zoneNames),
               .miles = columns.add<double>("miles"),
               .minutes = columns.add<double>("minutes"),
               .fare = columns.add<double>("fare"),
               .tip = columns.add<double>("tip"),
               .payment = columns.addText("payment", Trip::paymentNames),
               .passengers = columns.add<std::uint8_t>("passengers")});
  return columns.table;
}

Table generateCustomers(const Executor& executor, Index rows, std::uint64_t seed) {
  using generating::Customer;
  executor.report("Generating", 0, 1);
  EmptyColumns columns(executor, rows);
  forEach(executor, columns.own.size(),
          Customer{.random = {{seed}, columns.own.begin},
                   .id = columns.add<std::int64_t>("customer_id"),
                   .orders = columns.add<double>("orders"),
                   .basket = columns.add<double>("basket"),
                   .discount = columns.add<double>("discount"),
                   .daysAway = columns.add<double>("days_away"),
                   .age = columns.add<double>("age"),
                   .region = columns.addText("region", Customer::regionNames),
                   .plan = columns.addText("plan", Customer::planNames),
                   .churned = columns.add<std::uint8_t>("churned", ColumnKind::boolean)});
  return columns.table;
}

}  // namespace warplens
