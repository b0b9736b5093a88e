#include "app/io/images/picture.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"

namespace warplens::io {

void requireAlike(const Paths& files, const std::vector<PageLayout>& layouts) {
  // The odd one out may be the first.
  const std::size_t usual = layouts.size() > 2 && layouts[1] == layouts[2] ? 1 : 0;
  const auto odd =
      std::ranges::find_if(layouts, [&](const PageLayout& one) { return one != layouts[usual]; });
  if (odd == layouts.end()) return;
  throw Error(std::format("{} is {}, but {} is {}; the slices must be alike",
                          files[odd - layouts.begin()].filename().string(), odd->describe(),
                          files[usual].filename().string(), layouts[usual].describe()));
}

std::string PageLayout::describe() const {
  return std::format("{} × {} of {}{}", formatCount(width), formatCount(height),
                     holdsHalves ? "float16" : nameOf(type),
                     samples > 1 ? std::format(" in {} channels", samples) : "");
}

}  // namespace warplens::io
