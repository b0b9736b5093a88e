#include "compute/text/encode.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <tbb/parallel_sort.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/backend/transfer.hpp"

namespace warplens {
namespace {

using Texts = std::vector<std::string_view>;

constexpr Index chunkSize = 4 * cpu::chunkSize;

Texts sortedDistinct(const std::vector<Texts>& ofChunks) {
  Texts all;
  for (const Texts& texts : ofChunks) all.insert(all.end(), texts.begin(), texts.end());
  tbb::parallel_sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  if (std::ssize(all) > std::numeric_limits<std::int32_t>::max())
    throw Error("a column has too many distinct texts");
  return all;
}

}  // namespace

Column encodeText(const Executor& executor, Index rows,
                  const std::function<std::string_view(Index)>& textAt) {
  return recodeText(executor, rows, [&](Index begin, Index end, std::int32_t* codes) {
    Texts texts;
    boost::unordered_flat_map<std::string_view, std::int32_t> known{{"", noCode}};
    for (Index row = begin; row < end; ++row) {
      const auto [entry, isNew] = known.try_emplace(textAt(row), static_cast<std::int32_t>(texts.size()));
      if (isNew) texts.push_back(entry->first);
      *codes++ = entry->second;
    }
    return texts;
  });
}

// Each chunk has a dictionary of its own, which needs no lock; those are then merged.
Column recodeText(const Executor& executor, Index rows, const CodeRows& codeRows) {
  const auto buffer = hostBuffer<std::int32_t>(rows);
  std::int32_t* const codes = buffer.data();
  const auto validBits = hostBuffer<std::uint8_t>(divideUp(rows, 8));

  std::vector<Texts> ofChunks(divideUp(rows, chunkSize));
  cpu::forChunks(executor, rows, chunkSize, [&](Index begin, Index end) {
    ofChunks[begin / chunkSize] = codeRows(begin, end, codes + begin);
  });

  const Texts dictionary = sortedDistinct(ofChunks);
  cpu::forChunks(executor, rows, chunkSize, [&](Index begin, Index end) {
    std::vector<std::int32_t> finalCodes;
    for (const std::string_view text : ofChunks[begin / chunkSize]) {
      finalCodes.push_back(
          static_cast<std::int32_t>(std::ranges::lower_bound(dictionary, text) - dictionary.begin()));
    }
    for (Index byte = begin / 8; byte < divideUp(end, 8); ++byte) {
      validBits.data()[byte] = packValidByte(byte, rows, [&](Index row) { return codes[row] != noCode; });
    }
    for (Index row = begin; row < end; ++row) codes[row] = codes[row] == noCode ? 0 : finalCodes[codes[row]];
  });
  return {.values = Array(buffer, validBits),
          .kind = ColumnKind::text,
          .dictionary = std::make_shared<Dictionary>(dictionary.begin(), dictionary.end())};
}

Column asText(const Executor& executor, const Column& column) {
  if (column.kind == ColumnKind::text) return column;
  const Column onHost = column.withValues(toHost(executor, column.values));
  std::vector<std::string> texts(onHost.values.size());
  cpu::forChunks(executor, std::ssize(texts), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) texts[row] = formatCell(onHost, row);
  });
  Column text =
      encodeText(executor, std::ssize(texts), [&](Index row) { return std::string_view(texts[row]); });
  text.name = column.name;
  return text.withValues(toDevice(executor, text.values));
}

}  // namespace warplens
