#include "compute/backend/column_maker.hpp"
#include "compute/backend/loops.hpp"
#include "compute/generate/sample_rules.hpp"
#include "compute/generate/samples.hpp"

namespace warplens {

Table generateTrips(const Executor& executor, Index rows, std::uint64_t seed) {
  using generating::Trip;
  executor.report("Generating", 0, 1);
  const Range own = executor.shards().evenly(rows).own();
  ColumnMaker columns{&executor, own.size()};
  forEach(executor, own.size(),
          Trip{.random = {{seed}, own.begin},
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
  const Range own = executor.shards().evenly(rows).own();
  ColumnMaker columns{&executor, own.size()};
  forEach(executor, own.size(),
          Customer{.random = {{seed}, own.begin},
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
