#pragma once

#include "compute/masks/connect.hpp"
#include "compute/masks/seam_rules.hpp"

namespace warplens::segmenting {

/// It says which pieces of all slabs make one component. Its size goes with the slabs' faces.
struct Seams {
  Buffer<Index> roots;
  Index earlierPieces = 0;
  Buffer<Piece> parents;

  [[nodiscard]] Index ownPieces() const { return roots.size(); }
  [[nodiscard]] Index allPieces() const { return parents.size() - 1; }
  [[nodiscard]] SeamsView view() const { return {roots.data(), earlierPieces, {parents.data()}}; }
};

/// Takes the forest of a slab's runs. Each rank joins the pieces at one seam, and then all take the links of
/// all, so the number of exchanges is the same however a component winds.
template <class Node>
Seams joinSeams(const Executor& executor, const RunIndex& runs, Forest<Node> forest,
                Connectivity connectivity);

}  // namespace warplens::segmenting
