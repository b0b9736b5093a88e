#include "app/model/history.hpp"

#include <algorithm>
#include <utility>

namespace warplens::model {
namespace {

const History::Entry* firstThatDiffers(const std::deque<History::Entry>& entries, const Document& present) {
  const auto found =
      std::ranges::find_if(entries, [&](const History::Entry& one) { return one.document != present; });
  return found != entries.end() ? &*found : nullptr;
}

}  // namespace

void History::record(const Document& before, const std::string& title) {
  later_.clear();
  if (std::exchange(inGesture_, true)) return;
  if (!earlier_.empty() && earlier_.front().document == before) earlier_.pop_front();
  earlier_.push_front({before, title});
  if (earlier_.size() > mostEntries) earlier_.pop_back();
}

const History::Entry* History::nextUndo(const Document& present) const {
  return firstThatDiffers(earlier_, present);
}

const History::Entry* History::nextRedo(const Document& present) const {
  return firstThatDiffers(later_, present);
}

std::optional<Document> History::move(Entries& from, Entries& to, const Document& present) {
  endGesture();
  while (!from.empty() && from.front().document == present) from.pop_front();
  if (from.empty()) return std::nullopt;
  Entry entry = std::move(from.front());
  from.pop_front();
  to.push_front({present, entry.title});
  return std::move(entry.document);
}

void History::amend(const std::function<void(Document&)>& change) {
  for (Entries* entries : {&earlier_, &later_}) {
    for (Entry& entry : *entries) change(entry.document);
  }
}

bool History::mentions(NodeId id) const {
  const auto has = [id](const Entry& entry) { return entry.document.shows(id); };
  return std::ranges::any_of(earlier_, has) || std::ranges::any_of(later_, has);
}

}  // namespace warplens::model
