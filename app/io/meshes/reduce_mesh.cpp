#include "app/io/meshes/reduce_mesh.hpp"

#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "app/io/meshes/vectors.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::io::meshes {
namespace {

using VertexId = std::uint32_t;
/// The side of a triangle that faces one of its corners, anticlockwise.
using Side = std::array<VertexId, 2>;

/// The triangles around each vertex, by their far sides.
class Fans {
 public:
  Fans(std::size_t vertices, std::span<const Surface::Triangle> triangles)
      : starts_(vertices + 1), sides_(3 * triangles.size()) {
    for (const Surface::Triangle& triangle : triangles) {
      for (const VertexId corner : triangle) ++starts_[corner];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [a, b, c] : triangles) {
      sides_[--starts_[a]] = {b, c};
      sides_[--starts_[b]] = {c, a};
      sides_[--starts_[c]] = {a, b};
    }
  }

  [[nodiscard]] std::span<const Side> of(VertexId vertex) const {
    return {sides_.data() + starts_[vertex], sides_.data() + starts_[vertex + 1]};
  }

  /// The ends may share only the two neighbours beside the edge, and a tetrahedron is the least that is
  /// closed.
  [[nodiscard]] bool mayJoin(VertexId a, VertexId b) const {
    int shared = 0;
    for (const Side& ofA : of(a)) {
      for (const Side& ofB : of(b)) shared += ofA[0] == ofB[0] ? 1 : 0;
    }
    return shared == 2 && of(a).size() + of(b).size() > 6;
  }

 private:
  std::vector<Index> starts_;
  std::vector<Side> sides_;
};

/// The sum of the squares of the volumes that triangles sweep when their common corner moves to a point.
struct Quadric {
  std::array<Vector3, 3> matrix{};
  Vector3 linear{};
  double constant = 0;
  /// The plain sum is 0 where `inner(area, point)` is `height`.
  Vector3 area{};
  double height = 0;

  void addPlane(const Vector3& normal, double offset) {
    for (int row = 0; row < 3; ++row) matrix.at(row) = plus(matrix.at(row), normal.at(row), normal);
    linear = plus(linear, offset, normal);
    constant += offset * offset;
    area = plus(area, 1, normal);
    height += offset;
  }

  /// A faint pull settles the point where the mesh is flat, and makes short edges the cheapest there.
  void pullToward(const Vector3& point) {
    const double weight = 1e-3 * (matrix[0][0] + matrix[1][1] + matrix[2][2]);
    for (int row = 0; row < 3; ++row) matrix.at(row).at(row) += weight;
    linear = plus(linear, weight, point);
    constant += 2 * weight * inner(point, point);
  }

  [[nodiscard]] Vector3 solve(const Vector3& right) const {
    const auto& [a, b, c] = matrix;
    const Vector3 minors{inner(cross(b, c), right), inner(cross(c, a), right), inner(cross(a, b), right)};
    return plus({}, 1 / inner(a, cross(b, c)), minors);
  }

  /// Among the points that keep the volume.
  [[nodiscard]] Vector3 bestPoint() const {
    const Vector3 free = solve(linear);
    const Vector3 along = solve(area);
    return plus(free, (height - inner(area, free)) / inner(area, along), along);
  }

  [[nodiscard]] double at(const Vector3& point) const {
    const Vector3 product{inner(matrix[0], point), inner(matrix[1], point), inner(matrix[2], point)};
    return inner(point, plus(product, -2, linear)) + constant;
  }
};

struct Collapse {
  double cost = 0;
  VertexId kept = 0;
  VertexId dropped = 0;
  Surface::Vertex place{};

  auto operator<=>(const Collapse&) const = default;
};

struct ShrinkingMesh {
  std::vector<Surface::Vertex> vertices;
  std::vector<Surface::Triangle> triangles;

  /// Gives nothing if it would fold a triangle over, or draw a spike.
  [[nodiscard]] std::optional<Collapse> plan(const Fans& fans, VertexId a, VertexId b) const {
    const auto at = [&](VertexId vertex) { return stepBetween(vertices[a], vertices[vertex]); };
    const auto normalOf = [&](const Vector3& corner, const Side& side) {
      return cross(plus(at(side[0]), -1, corner), plus(at(side[1]), -1, corner));
    };
    const Vector3 middle = plus({}, 0.5, at(b));
    Quadric quadric;
    for (const Side& side : fans.of(a)) quadric.addPlane(normalOf({}, side), 0);
    for (const Side& side : fans.of(b)) {
      const Vector3 normal = normalOf(at(b), side);
      if (side[0] != a && side[1] != a) quadric.addPlane(normal, inner(normal, at(b)));
    }
    quadric.pullToward(middle);
    const Vector3 point = quadric.bestPoint();
    const Vector3 shift = plus(point, -1, middle);
    if (!std::isfinite(quadric.at(point)) || inner(shift, shift) > inner(at(b), at(b))) return std::nullopt;

    for (const auto& [end, other] : {Side{a, b}, Side{b, a}}) {
      for (const Side& side : fans.of(end)) {
        if (side[0] == other || side[1] == other) continue;
        const Vector3 before = normalOf(at(end), side);
        const Vector3 after = normalOf(point, side);
        if (inner(before, after) <= 0.5 * std::sqrt(inner(before, before) * inner(after, after)))
          return std::nullopt;
      }
    }
    const auto place = [&](int axis) { return static_cast<float>(vertices[a].at(axis) + point.at(axis)); };
    return Collapse{quadric.at(point), a, b, {place(0), place(1), place(2)}};
  }

  /// Each vertex offers its cheapest edge to a later one. The dearer half of those wait for another round.
  [[nodiscard]] std::vector<Collapse> cheapCollapses(const Executor& executor, const Fans& fans) const {
    constexpr double never = std::numeric_limits<double>::infinity();
    std::vector<Collapse> collapses(vertices.size(), {.cost = never});
    cpu::forChunks(executor, std::ssize(vertices), 1024, [&](Index begin, Index end) {
      for (auto a = static_cast<VertexId>(begin); std::cmp_less(a, end); ++a) {
        for (const auto& [b, next] : fans.of(a)) {
          if (b < a || !fans.mayJoin(a, b)) continue;
          collapses[a] = std::min(collapses[a], plan(fans, a, b).value_or(collapses[a]));
        }
      }
    });
    std::erase_if(collapses, [](const Collapse& collapse) { return collapse.cost == never; });
    const auto half = collapses.begin() + (std::ssize(collapses) + 1) / 2;
    std::ranges::nth_element(collapses, half);
    collapses.erase(half, collapses.end());
    std::ranges::sort(collapses);
    return collapses;
  }

  /// Makes up to `most` collapses that share no triangle, so that each was planned on the mesh as it finds
  /// it.
  Index collapseRound(const Executor& executor, Index most) {
    const Fans fans(vertices.size(), triangles);
    std::vector<bool> isTouched(vertices.size());
    std::vector<VertexId> heirs(vertices.size());
    std::iota(heirs.begin(), heirs.end(), 0);
    Index made = 0;
    for (const auto& [cost, kept, dropped, place] : cheapCollapses(executor, fans)) {
      if (made == most || isTouched[kept] || isTouched[dropped]) continue;
      for (const Side& side : fans.of(kept)) isTouched[side[0]] = true;
      for (const Side& side : fans.of(dropped)) isTouched[side[0]] = true;
      vertices[kept] = place;
      heirs[dropped] = kept;
      ++made;
    }
    renumber(heirs);
    return made;
  }

  /// A vertex is its own heir, or has an earlier one that is.
  void renumber(std::vector<VertexId>& heirs) {
    VertexId count = 0;
    for (VertexId vertex = 0; vertex < heirs.size(); ++vertex) {
      const bool stays = heirs[vertex] == vertex;
      if (stays) vertices[count] = vertices[vertex];
      heirs[vertex] = stays ? count++ : heirs[heirs[vertex]];
    }
    vertices.resize(count);
    for (Surface::Triangle& triangle : triangles) {
      for (VertexId& corner : triangle) corner = heirs[corner];
    }
    std::erase_if(triangles, [](const Surface::Triangle& triangle) {
      return triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
    });
  }
};

}  // namespace

Surface reduceMesh(const Executor& executor, const Surface& surface, Index triangles) {
  const Executor host(Device::cpu);
  ShrinkingMesh mesh{host.download(surface.vertices), host.download(surface.triangles)};
  const Index spare = surface.triangles.size() - triangles;
  for (Index left = spare; left > 1; left = std::ssize(mesh.triangles) - triangles) {
    executor.report("Reducing", spare - left, spare);
    // A round takes as long however little it gains.
    if (mesh.collapseRound(executor, left / 2) <= std::ssize(mesh.triangles) / 2000) break;
  }
  return {host.upload(mesh.vertices), host.upload(mesh.triangles), surface.anatomical};
}

}  // namespace warplens::io::meshes
