#include "app/io/mesh.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "app/io/funnel.hpp"
#include "app/io/stream.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::io {
namespace {

/// 3D Slicer reads the space from this.
std::string describeSpace(const Surface& surface) {
  return surface.anatomical ? "WarpLens surface. SPACE=LPS" : "WarpLens surface";
}

template <class T>
void appendBytes(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

using Triangles = std::span<const Surface::Triangle>;

/// Calls `encoderFor(piece)` on all ranks for each piece of the triangles that comes to the first. Writes
/// what the function that this gives appends for each triangle, and closes the file.
template <class EncoderFor>
void writeTriangles(const Executor& executor, arrow::io::OutputStream& output, const Surface& surface,
                    const EncoderFor& encoderFor) {
  constexpr Index step = 1 << 16;
  const Index total = executor.shards().sum(surface.triangles.size());
  std::string bytes;
  for (const Range range : piecesForFirst(executor.shards(), total, sizeof(Surface::Triangle))) {
    const Buffer<Surface::Triangle> piece = fetchRange(executor, surface.triangles, range);
    const Triangles triangles(piece.data(), piece.size());
    const auto append = encoderFor(triangles);
    for (Index done = 0; done < piece.size(); done += step) {
      executor.report("Writing", range.begin + done, total);
      bytes.clear();
      for (const Surface::Triangle& triangle : triangles.subspan(done, std::min(step, piece.size() - done)))
        append(bytes, triangle);
      orThrow(output.Write(bytes));
    }
  }
  orThrow(output.Close());
}

Surface::Vertex normalOf(const std::array<Surface::Vertex, 3>& corners) {
  const auto side = [&](int corner, int axis) {
    return double{corners.at(corner).at(axis % 3)} - corners[0].at(axis % 3);
  };
  const auto cross = [&](int axis) {
    return side(1, axis + 1) * side(2, axis + 2) - side(1, axis + 2) * side(2, axis + 1);
  };
  const double length = std::hypot(cross(0), cross(1), cross(2));
  const auto unit = [&](int axis) { return length > 0 ? static_cast<float>(cross(axis) / length) : 0; };
  return {unit(0), unit(1), unit(2)};
}

/// Gives the least range that has all their vertices. Both follow the slices, so a run of triangles needs
/// only a run of vertices.
Range verticesOf(Triangles triangles) {
  if (triangles.empty()) return {};
  const auto [least, most] = std::ranges::minmax(std::views::join(triangles));
  return {least, Index{most} + 1};
}

}  // namespace

void writeStl(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto surface = std::get<Surface>(toHost(executor, data));
  std::string header = std::format("{:80}", describeSpace(surface));
  appendBytes(header, static_cast<std::uint32_t>(executor.shards().sum(surface.triangles.size())));
  const auto output = openOutput(executor, path);
  orThrow(output->Write(header));
  writeTriangles(executor, *output, surface, [&](Triangles piece) {
    const Range used = verticesOf(piece);
    return [used, vertices = fetchRange(executor, surface.vertices, used)](
               std::string& bytes, const Surface::Triangle& triangle) {
      const auto corner = [&](int i) { return vertices.data()[triangle.at(i) - used.begin]; };
      const std::array corners{corner(0), corner(1), corner(2)};
      appendBytes(bytes, normalOf(corners));
      appendBytes(bytes, corners);
      appendBytes(bytes, std::uint16_t{0});
    };
  });
}

void writePly(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto surface = std::get<Surface>(toHost(executor, data));
  const Index vertices = executor.shards().sum(surface.vertices.size());
  const Index triangles = executor.shards().sum(surface.triangles.size());
  const auto output = openOutput(executor, path);
  orThrow(
      output->Write(std::format("ply\nformat binary_little_endian 1.0\ncomment {}\n"
                                "element vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
                                "element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
                                describeSpace(surface), vertices, triangles)));
  writeNumbers(executor, *output, Array(surface.vertices.as<float>()));
  writeTriangles(executor, *output, surface, [](Triangles /*piece*/) {
    return [](std::string& bytes, const Surface::Triangle& triangle) {
      appendBytes(bytes, std::uint8_t{3});
      appendBytes(bytes, triangle);
    };
  });
}

}  // namespace warplens::io
