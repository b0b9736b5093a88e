// Only the first rank touches a file that is written. The data of all ranks passes through it in pieces.
#pragma once

#include <filesystem>
#include <functional>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::io {

/// Cuts `total` elements into the ranges that the first rank is to fetch in turn, each from a multiple of
/// `unit` on. There is at least one, and just one if the rank is alone. Other ranks get as many empty ones.
std::vector<Range> piecesForFirst(const Shards& shards, Index total, Index elementBytes, Index unit = 1);

/// Calls `take(piece, firstRow)` on the first rank for such pieces of a table, which stay on its device.
void funnelRows(const Executor& executor, const Table& table, Index unit,
                const std::function<void(const Table&, Index)>& take);

/// Does the same for pages of `rows` rows on the host, and tells of the progress.
void funnelPages(const Executor& executor, const Table& table, Index rows,
                 const std::function<void(const Table&, Index)>& take);

using PathWriter = std::function<void(const std::filesystem::path&)>;

/// The first rank has `replace` call `write`, as replaceFile does. The others call it with an empty path.
void replaceOnFirst(const Shards& shards, void (*replace)(const std::filesystem::path&, const PathWriter&),
                    const std::filesystem::path& path, const PathWriter& write);

}  // namespace warplens::io
