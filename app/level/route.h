#pragma once

#include "level/colour.h"

#include <navlib/geometry.h>

#include <string>
#include <variant>

namespace waypaint {

/// The marker with this name.
struct MarkerRef {
    std::string name;

    bool operator==(const MarkerRef&) const = default;
};

/// All markers with this tag.
struct TagRef {
    std::string tag;

    bool operator==(const TagRef&) const = default;
};

using Endpoint = std::variant<navlib::Cell, MarkerRef, TagRef>;

/// A saved query. It is for designers, and does not go into the `.nav`.
struct Route {
    std::string name;
    Colour colour = 0xE8467C;
    int profile = 0; ///< An index into `Level::profiles`.
    Endpoint from = {};
    Endpoint to = {};

    bool operator==(const Route&) const = default;
};

} // namespace waypaint
