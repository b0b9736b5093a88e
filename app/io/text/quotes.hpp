// Quotes as they stand in the text, before its delimiter is known.
#pragma once

#include <string>
#include <string_view>

namespace warplens::io {

/// Overwrites the delimiters and line breaks within quoted fields, so that they suggest no layout.
std::string withQuotedTextMasked(std::string_view text);

/// Whether the top of the text has a quote written as \" within a field, as Spark and R can write it.
bool escapesQuotesWithBackslash(std::string_view text);

/// Rewrites such text with those quotes doubled, as is usual.
std::string withQuotesDoubled(std::string_view text);

}  // namespace warplens::io
