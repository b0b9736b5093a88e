// Keys are packed into as few words as hold them, and the rows are sorted by each word, the least first.
#include <format>
#include <ranges>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/groupby/key_rules.hpp"
#include "compute/groupby/slot_rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::groupby {
namespace {

struct KeyWord {
  /// The least significant comes first.
  std::vector<KeyField> fields;
  int bits = 0;
};

std::vector<KeyField> fieldsOf(const Executor& executor, const Array& values) {
  const Summary summary = summarize(executor.alone(), values);
  KeyField field{SortKeys::of(values, summary), summary.whole};
  if (summary.whole) {
    field.keys.lowest = static_cast<std::uint64_t>(summary.storedMin);
    field.keys.span = static_cast<std::uint64_t>(summary.storedMax - summary.storedMin);
  }
  field.bits = field.keys.bits();
  if (summary.missing == 0) return {field};
  if (field.keys.span == std::numeric_limits<std::uint64_t>::max())
    return {field, {.keys = field.keys, .isFlag = true, .codeOfMissing = 1, .bits = 1}};
  field.codeOfMissing = field.keys.span + 1;
  field.bits = std::bit_width(field.codeOfMissing);
  return {field};
}

std::vector<KeyWord> wordsOf(const Executor& executor, const Table& keys) {
  std::vector<KeyWord> words(1);
  for (const Column& key : keys.columns | std::views::reverse) {
    for (const KeyField& field : fieldsOf(executor, key.values)) {
      if (field.bits == 0 && !words.back().fields.empty()) continue;
      if (words.back().bits + field.bits > 64) words.emplace_back();
      words.back().fields.push_back(field);
      words.back().bits += field.bits;
    }
  }
  return words;
}

Words packWords(const Executor& executor, const KeyWord& word, const Words& order) {
  Words packed = Words::allocate(executor, order.size(), order.wide || word.bits > 32);
  int shift = 0;
  for (const KeyField& field : word.fields) {
    forEach(executor, order.size(), PackField{field, shift, order.view(), packed.view()});
    shift += field.bits;
  }
  return packed;
}

/// Sorts `order` by the keys, and flags the first of each run of equal ones.
Buffer<std::uint8_t> sortAndMarkStarts(const Executor& executor, const Table& keys, Words& order) {
  const std::vector<KeyWord> words = wordsOf(executor, keys);
  Words packed;
  for (Index word = 0; word < std::ssize(words); ++word) {
    executor.report("Sorting", word, std::ssize(words));
    packed = {};
    packed = packWords(executor, words[word], order);
    sortByKey(executor, packed, order, words[word].bits);
  }
  auto isStart = executor.filled<std::uint8_t>(order.size());
  for (Index word = std::ssize(words); word-- > 0;) {
    if (word + 1 < std::ssize(words)) packed = packWords(executor, words[word], order);
    forEach(executor, order.size(), MarkChanges{packed.view(), isStart.data()});
    packed = {};
  }
  return isStart;
}

}  // namespace

Grouping groupBySorting(const Executor& executor, const Table& keys, Index rows) {
  Words order = Words::allocate(executor, rows, rows > Index{1} << 32);
  forEach(executor, rows, NumberRows{order.view()});
  const Buffer<std::uint8_t> isStart = sortAndMarkStarts(executor, keys, order);
  const Buffer<Index> starts = positionsOfOnes(executor, isStart);
  const Index count = starts.size();
  if (count > mostSlots) {
    throw Error(std::format("the keys make {} groups, but the most is {}", formatCount(count),
                            formatCount(mostSlots)));
  }
  const Array ids = executor.makeArray(idTypeFor(count), rows, {}, [&](ArrayWriter writer) {
    forEach(executor, divideUp(rows, SpreadIds::run),
            SpreadIds{isStart.data(), starts.data(), count, order.view(), rows, writer}, SpreadIds::run);
  });

  forEach(executor, count, FindFirstRows{order.view(), starts.data()});
  Table distinct{gather(executor, keys, starts).columns};
  for (const Column& key : distinct.columns) {
    const Array& values = key.values;
    if (isFloat(values.type()) || values.hasValidBits())
      forEach(executor, count, NormalizeKeys{values.view(), {values.bytes().data(), values.type()}});
  }
  return {std::move(distinct), ids, count, Homes(count)};
}

}  // namespace warplens::groupby
