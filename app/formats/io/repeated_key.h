#pragma once

#include <optional>
#include <string_view>

namespace waypaint {

/// Two keys of one object that are spelled alike. Both point into the text.
struct RepeatedKey {
    std::string_view first;
    std::string_view again;
};

/// Qt's parser keeps the last of them without a word, which loses the other side of a merge.
/// `json` has been parsed without an error.
std::optional<RepeatedKey> findRepeatedKey(std::string_view json);

} // namespace waypaint
