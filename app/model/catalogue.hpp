#pragma once

#include "app/model/descriptor.hpp"

namespace warplens::model {

/// A node of this kind reads a file or pasted cells, or else generates data.
inline constexpr const char* readAnalysis = "read";
/// A node of this kind opens another's output as data of its own, with only the rows that meet its condition.
inline constexpr const char* openAnalysis = "open";

/// The analyses declare these values, and the window is built with a copy of them.
struct Catalogue {
  std::vector<Descriptor> analyses;
  /// It has how each function of the expression language is called, such as "round(x, digits)".
  std::vector<std::string> functions;
};

/// Each program calls this once, before it starts a thread.
void installCatalogue(Catalogue catalogue);

const Catalogue& catalogue();

/// Also finds the two kinds of node above. Throws Error if there is none.
const Descriptor& findAnalysis(std::string_view id);

/// Gives the first analysis that has such a view. Throws Error if there is none.
const Descriptor& analysisWithView(ViewKind view, DataKind input);

/// Gives the fields of the analyses that feed this one by default, and then its own.
std::vector<Field> fieldsWithFeeders(const Descriptor& analysis);

}  // namespace warplens::model
