#pragma once

#include <deque>

#include "app/model/document.hpp"

namespace warplens::model {

/// The documents before and after the present one. An entry is made at the start of an edit, so whatever
/// follows from that edit by itself is undone with it.
class History {
 public:
  static constexpr std::size_t mostEntries = 500;

  struct Entry {
    Document document;
    /// Of the edit between it and the present.
    std::string title;
  };

  /// Comes before each edit. Those of one gesture make one entry.
  void record(const Document& before, const std::string& title);
  void endGesture() { inGesture_ = false; }

  /// Null if there is none. Edits that came to nothing are passed over.
  [[nodiscard]] const Entry* nextUndo(const Document& present) const;
  [[nodiscard]] const Entry* nextRedo(const Document& present) const;
  std::optional<Document> undo(const Document& present) { return move(earlier_, later_, present); }
  std::optional<Document> redo(const Document& present) { return move(later_, earlier_, present); }

  /// For what is no edit, but was bound to come: changes every entry.
  void amend(const std::function<void(Document&)>& change);
  [[nodiscard]] bool mentions(NodeId id) const;

 private:
  using Entries = std::deque<Entry>;

  std::optional<Document> move(Entries& from, Entries& to, const Document& present);

  /// In both, the nearest is first.
  Entries earlier_;
  Entries later_;
  bool inGesture_ = false;
};

}  // namespace warplens::model
