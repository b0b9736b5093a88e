// Union-find over the pieces that seams cut components into.
#pragma once

#include "compute/masks/connect_rules.hpp"
#include "compute/masks/mark_rules.hpp"

namespace warplens::segmenting {

/// A component of one slab that lies on its first or last slice. Those of all slabs are numbered from 1 in
/// the order of their first voxels, and `strongNode` stands for all that are strong.
using Piece = std::uint64_t;

/// The runs of a slab's first slice, and then those of its last.
struct FaceRuns {
  Index inFirst;
  Index beforeLast;

  [[nodiscard]] WARPLENS_HD Index at(Index i) const {
    return 1 + (i < inFirst ? i : beforeLast + i - inFirst);
  }
};

template <class Node>
struct MarkPieces {
  FaceRuns faces;
  Forest<Node> forest;
  Word* roots;

  WARPLENS_HD void operator()(Index i) const {
    const auto root = static_cast<Index>(forest.rootOf(static_cast<Node>(faces.at(i))));
    if (root != strongNode) setBit(roots, root);
  }
};

template <class Node>
struct NamePieces {
  FaceRuns faces;
  Forest<Node> forest;
  Marks roots;
  Index earlierPieces;
  Piece* pieces;

  WARPLENS_HD void operator()(Index i) const {
    const auto root = static_cast<Index>(forest.rootOf(static_cast<Node>(faces.at(i))));
    pieces[i] = root == strongNode ? strongNode : earlierPieces + roots.numberOf(root);
  }
};

/// Takes the runs of the two slices at a seam, once they are joined.
template <class Node>
struct JoinPieces {
  const Node* parentOfRun;
  /// It starts with that of run 1.
  const Piece* pieceOfRun;
  Forest<Piece> forest;

  WARPLENS_HD void operator()(Index i) const {
    forest.unite(pieceOfRun[i], pieceOfRun[parentOfRun[i + 1] - 1]);
  }
};

struct Link {
  Piece child;
  Piece parent;
};

/// Lists them in any order.
struct ListLinks {
  Forest<Piece> forest;
  Link* links;
  Index* count;

  WARPLENS_HD void operator()(Index i) const {
    const auto piece = static_cast<Piece>(i);
    if (forest.parents[piece] != piece) links[addTo(*count, 1)] = {piece, forest.parents[piece]};
  }
};

struct JoinLinks {
  const Link* links;
  Forest<Piece> forest;

  WARPLENS_HD void operator()(Index i) const { forest.unite(links[i].child, links[i].parent); }
};

/// Seams as a rule sees them. The rules below take each of the slab's own pieces.
struct SeamsView {
  /// For each own piece, the run that is its root in the slab.
  const Index* roots;
  Index earlierPieces;
  Forest<Piece> forest;

  [[nodiscard]] WARPLENS_HD Piece pieceOf(Index own) const { return earlierPieces + own + 1; }
  /// Gives the first piece of the whole component.
  [[nodiscard]] WARPLENS_HD Piece leaderOf(Index own) const { return forest.rootOf(pieceOf(own)); }
};

template <class Node>
struct MarkStrongPieces {
  SeamsView seams;
  Forest<Node> forest;

  WARPLENS_HD void operator()(Index own) const {
    if (seams.leaderOf(own) == strongNode) forest.parents[seams.roots[own]] = strongNode;
  }
};

struct MarkFollowers {
  SeamsView seams;
  Word* followers;

  WARPLENS_HD void operator()(Index own) const {
    if (seams.leaderOf(own) != seams.pieceOf(own)) setBit(followers, seams.roots[own]);
  }
};

template <class Node>
struct ReadLeaders {
  SeamsView seams;
  const Node* ofRun;
  Node* ofOwnPiece;

  WARPLENS_HD void operator()(Index own) const {
    ofOwnPiece[own] = seams.leaderOf(own) == seams.pieceOf(own) ? ofRun[seams.roots[own]] : 0;
  }
};

template <class Node>
struct LabelPieces {
  SeamsView seams;
  /// It starts with that of piece 1.
  const Node* ofPiece;
  Node* ofRun;

  WARPLENS_HD void operator()(Index own) const { ofRun[seams.roots[own]] = ofPiece[seams.leaderOf(own) - 1]; }
};

}  // namespace warplens::segmenting
