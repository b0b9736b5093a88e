// Guesses which columns two tables should be joined on, from their names and a sample of each.
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <numeric>

#include "base/words.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/join/convert.hpp"
#include "compute/join/hash_rules.hpp"
#include "compute/join/join.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {
namespace {

/// It has a row from each of `most` equal stretches. Which one varies, or it might fall in step with the
/// data.
Table sampleRows(const Executor& executor, const Table& table, Index most) {
  const Index size = totalRows(executor, table);
  std::vector<Index> rows(std::min(size, most));
  for (Index i = 0; i < std::ssize(rows); ++i) {
    const Index first = i * size / std::ssize(rows);
    const Index length = (i + 1) * size / std::ssize(rows) - first;
    rows[i] = first + static_cast<Index>((joining::mixBits(i + 1) >> 16) % length);
  }
  return fetchRows(executor, table, rows);
}

/// It is what a sample tells of a column.
struct KeyProfile {
  const Column* column = nullptr;
  /// These are the codes of text, and else hashes that agree wherever a join would match.
  boost::unordered_flat_set<std::uint64_t> distinct;
  Index present = 0;
  bool hasFractions = false;
  double min = infinity;
  double max = -infinity;

  void add(Index row) {
    const ArrayView values = column->values.view();
    if (values.isMissing(row)) return;
    const auto stored = values.stored<double>(row);
    ++present;
    min = std::min(min, stored);
    max = std::max(max, stored);
    if (isFloat(values.type) && (stored != std::trunc(stored) || std::abs(stored) >= 0x1p63)) {
      hasFractions = true;
      distinct.insert(joining::mixBits(std::bit_cast<std::uint64_t>(stored)));
    } else {
      const Index tick = holdsTimes(column->kind) ? joining::nanosecondsPerTick(*column) : 1;
      distinct.insert(static_cast<std::uint64_t>(values.integer(row) * tick));
    }
  }

  [[nodiscard]] double size() const { return static_cast<double>(distinct.size()); }
};

std::vector<KeyProfile> profilesOf(const Executor& executor, const Table& sample) {
  std::vector<KeyProfile> profiles(sample.columns.size());
  cpu::forChunks(executor, std::ssize(profiles), 1, [&](Index column, Index /*end*/) {
    profiles[column].column = &sample.columns[column];
    for (Index row = 0; row < sample.rows(); ++row) profiles[column].add(row);
  });
  return profiles;
}

/// Gives 1 for the same name, and less if one starts or ends the other, as "id" does "customer_id".
double likenessOfNames(const std::string& name, const std::string& otherName) {
  const auto [shorter, longer] =
      std::ranges::minmax({plainName(name), plainName(otherName)}, {}, &std::string::size);
  if (plainName(name) == plainName(otherName)) return 1;
  return shorter.size() >= 2 && (longer.starts_with(shorter) || longer.ends_with(shorter)) ? 0.7 : 0;
}

/// `sampled` is the share of the other table's rows that its profile has seen.
double shareFound(const KeyProfile& ours, const KeyProfile& theirs, double sampled) {
  const bool isText = ours.column->kind == ColumnKind::text;
  const auto found = static_cast<double>(std::ranges::count_if(ours.distinct, [&](std::uint64_t value) {
    return isText ? std::ranges::binary_search(*theirs.column->dictionary, (*ours.column->dictionary)[value])
                  : theirs.distinct.contains(value);
  }));
  // The sample lacks many values of a column that seldom repeats one.
  const double repeats = 1 - theirs.size() / static_cast<double>(theirs.present);
  const double seen = isText ? 1 : std::max(sampled, repeats);
  return std::min(1.0, found / seen / ours.size());
}

/// It says how much it means that values are found, from 0 to 1. Any small count is among the ids 1 to n.
double surpriseOf(const KeyProfile& ours, const KeyProfile& theirs, double sampled) {
  if (ours.column->kind == ColumnKind::text) return 1;
  if (holdsTimes(ours.column->kind)) return 0.7;
  if (ours.hasFractions || theirs.hasFractions) return 0;
  const double range = theirs.max - theirs.min + 1;
  const double chance = std::min(1.0, theirs.size() / sampled / range);
  const double covered =
      std::max(0.0, std::min(ours.max, theirs.max) - std::max(ours.min, theirs.min) + 1) / range;
  constexpr double enoughValues = 20;
  return std::max(1 - chance, 0.8 * covered) * std::min(1.0, ours.size() / enoughValues);
}

double scoreAsKeys(const KeyProfile& ours, const KeyProfile& theirs, double sampled) {
  const ColumnKind kind = ours.column->kind;
  const ColumnKind otherKind = theirs.column->kind;
  if (ours.present == 0 || theirs.present == 0 || holdsTimes(kind) != holdsTimes(otherKind) ||
      (kind == ColumnKind::text) != (otherKind == ColumnKind::text)) {
    return 0;
  }
  const double names = likenessOfNames(ours.column->name, theirs.column->name);
  const double evidence =
      (ours.hasFractions || theirs.hasFractions ? 0.2 : 1) * names + surpriseOf(ours, theirs, sampled);
  if (evidence == 0) return 0;
  // A column that repeats its values may still be one part of a key.
  const double uniqueness = theirs.size() / static_cast<double>(theirs.present);
  return evidence * (0.15 + 0.85 * uniqueness * uniqueness) * std::sqrt(shareFound(ours, theirs, sampled));
}

}  // namespace

std::vector<KeySuggestion> suggestKeys(const Executor& executor, const Table& table, const Table& other) {
  const Index otherRows = totalRows(executor, other);
  if (totalRows(executor, table) == 0 || otherRows == 0) return {};
  const Table sample = sampleRows(executor, table, 1 << 12);
  const Table otherSample = sampleRows(executor, other, 1 << 16);
  const std::vector<KeyProfile> ours = profilesOf(executor, sample);
  const std::vector<KeyProfile> theirs = profilesOf(executor, otherSample);
  const double sampled = static_cast<double>(otherSample.rows()) / static_cast<double>(otherRows);

  const Index width = std::ssize(theirs);
  std::vector<double> scores(ours.size() * theirs.size());
  cpu::forChunks(executor, std::ssize(scores), 1, [&](Index pair, Index /*end*/) {
    scores[pair] = scoreAsKeys(ours[pair / width], theirs[pair % width], sampled);
  });
  std::vector<Index> pairs(scores.size());
  std::iota(pairs.begin(), pairs.end(), 0);
  constexpr double leastScore = 0.12;
  std::erase_if(pairs, [&](Index pair) { return scores[pair] < leastScore; });
  std::ranges::stable_sort(pairs, std::greater{}, [&](Index pair) { return scores[pair]; });

  std::vector<KeySuggestion> suggestions(pairs.size());
  std::ranges::transform(pairs, suggestions.begin(), [&](Index pair) {
    return KeySuggestion{table.columns[pair / width].name, other.columns[pair % width].name};
  });
  return suggestions;
}

}  // namespace warplens
