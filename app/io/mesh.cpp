#include "app/io/mesh.hpp"

#include <format>

#include "app/io/stream.hpp"
#include "compute/backend/transfer.hpp"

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

/// Writes what `append(bytes, triangle)` makes of each triangle, and closes the file.
template <class Append>
void writeTriangles(const Executor& executor, arrow::io::OutputStream& output, const Surface& surface,
                    const Append& append) {
  constexpr Index step = 1 << 16;
  const std::span triangles(surface.triangles.data(), surface.triangles.size());
  std::string bytes;
  for (Index done = 0; done < std::ssize(triangles); done += step) {
    executor.report("Writing", done, std::ssize(triangles));
    bytes.clear();
    for (const Surface::Triangle& triangle :
         triangles.subspan(done, std::min(step, std::ssize(triangles) - done)))
      append(bytes, triangle);
    orThrow(output.Write(bytes));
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

}  // namespace

void writeStl(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto surface = std::get<Surface>(toHost(executor, data));
  std::string header = std::format("{:80}", describeSpace(surface));
  appendBytes(header, static_cast<std::uint32_t>(surface.triangles.size()));
  const auto output = openOutput(path);
  orThrow(output->Write(header));
  writeTriangles(executor, *output, surface,
                 [vertices = surface.vertices.data()](std::string& bytes, const Surface::Triangle& triangle) {
                   const std::array corners{vertices[triangle[0]], vertices[triangle[1]],
                                            vertices[triangle[2]]};
                   appendBytes(bytes, normalOf(corners));
                   appendBytes(bytes, corners);
                   appendBytes(bytes, std::uint16_t{0});
                 });
}

void writePly(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto surface = std::get<Surface>(toHost(executor, data));
  const auto output = openOutput(path);
  orThrow(
      output->Write(std::format("ply\nformat binary_little_endian 1.0\ncomment {}\n"
                                "element vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
                                "element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
                                describeSpace(surface), surface.vertices.size(), surface.triangles.size())));
  writeNumbers(executor, *output, Array(surface.vertices.as<float>()));
  writeTriangles(executor, *output, surface, [](std::string& bytes, const Surface::Triangle& triangle) {
    appendBytes(bytes, std::uint8_t{3});
    appendBytes(bytes, triangle);
  });
}

}  // namespace warplens::io
