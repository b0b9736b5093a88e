#include "compute/text/concatenate.hpp"

#include "compute/backend/cpu.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/codes/codes.hpp"
#include "compute/rows/gather.hpp"
#include "compute/text/encode.hpp"
#include "compute/text/share_dictionary.hpp"

namespace warplens {
namespace {

/// A whole float is written out, since an id of 100000 must not become "1e+05".
std::string spellPart(const TextPart& part, Index row) {
  const Column* const column = std::get_if<Column>(&part);
  if (column == nullptr) return std::get<std::string>(part);
  if (column->kind == ColumnKind::number && isFloat(column->values.type())) {
    const double value = column->values.view().value(row);
    if (value == std::rint(value) && std::abs(value) < 0x1p53) return std::to_string(std::llround(value));
  }
  return formatCell(*column, row);
}

Factorized findCombinations(const Executor& executor, const std::vector<TextPart>& parts, Index rows) {
  std::vector<Array> arrays;
  for (const TextPart& part : parts) {
    if (const Column* column = std::get_if<Column>(&part)) arrays.push_back(column->values);
  }
  if (arrays.empty()) return {executor.filled<std::int32_t>(rows), executor.filled<Index>(1)};
  return factorize(executor, arrays);
}

}  // namespace

Column concatenate(const Executor& executor, const std::vector<TextPart>& parts, Index rows) {
  const Factorized combinations = findCombinations(executor, parts, rows);
  std::vector<TextPart> examples = parts;
  for (TextPart& part : examples) {
    if (auto* column = std::get_if<Column>(&part))
      column->values = toHost(executor, gather(executor, column->values, combinations.firstRows));
  }
  std::vector<std::string> texts(combinations.firstRows.size());
  cpu::forChunks(executor, std::ssize(texts), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      for (const TextPart& part : examples) texts[i] += spellPart(part, i);
    }
  });
  // Two combinations may spell one text, and their order is not that of their texts.
  const Column spelled = shareDictionary(
      executor, encodeText(executor, std::ssize(texts), [&](Index i) { return std::string_view(texts[i]); }));
  return spelled.withValues(decode(executor, Array(combinations.codes), toDevice(executor, spelled.values)));
}

}  // namespace warplens
