// Changes to the letters of a text in UTF-8. Bytes that are not UTF-8 stay as they are.
#pragma once

#include <string>
#include <string_view>

namespace warplens {

/// These map one letter to one, by Unicode's tables, whatever the user's locale.
std::string lowerLetters(std::string_view text);
std::string upperLetters(std::string_view text);

/// Takes off the white space at both ends, no-break spaces too.
std::string_view trimSpaces(std::string_view text);

/// `part` must not be empty.
std::string replaceAll(std::string_view text, std::string_view part, std::string_view replacement);

}  // namespace warplens
