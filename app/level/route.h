#pragma once

#include "level/colour.h"
#include "level/identity.h"

#include <navlib/geometry.h>
#include <navlib/heuristics.h>

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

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

/// How a route is asked. The meanings are those of `navlib::PathRequest`.
struct RouteOptions {
    double radius = 0; ///< In cells.
    std::optional<navlib::Direction> startHeading = {};
    std::optional<navlib::Direction> goalHeading = {};
    bool partial = false;
    bool smooth = false;
    std::optional<navlib::Heuristic> heuristic = {};
    /// By name: doors that are open (true) or shut for this route, whatever their first state.
    std::map<std::string, bool> doors = {};

    bool operator==(const RouteOptions&) const = default;
};

/// Something that must stay true of a route. One whose subject is gone fails, and is not dropped.
struct Assertion {
    enum class Kind : std::uint8_t {
        Reachable,
        Unreachable,
        CostAtMost,
        CostAtLeast,
        LayerAtMost, ///< The path's length weighted by the layer's value / 255 is at most `amount` cells.
        Passes,      ///< It comes within `amount` cells of the marker.
        Avoids,      ///< It does not.
        CostNear,    ///< Its cost differs from the other route's by at most `amount` percent of that.
    };
    enum class Subject : std::uint8_t { None, Layer, Marker, Route };

    Kind kind = Kind::Reachable;
    std::string subject = {}; ///< A name.
    double amount = 0;

    bool hasAmount() const { return kind != Kind::Reachable && kind != Kind::Unreachable; }
    Subject subjectKind() const {
        if (kind == Kind::Passes || kind == Kind::Avoids)
            return Subject::Marker;
        if (kind == Kind::LayerAtMost)
            return Subject::Layer;
        return kind == Kind::CostNear ? Subject::Route : Subject::None;
    }

    bool operator==(const Assertion&) const = default;
};

/// A saved query. It is for designers, and does not go into the `.nav`.
struct Route {
    std::string name;
    Colour colour = 0xE8467C;
    int profile = 0; ///< An index into `Level::profiles`.
    Endpoint from = {};
    Endpoint to = {};
    RouteOptions options = {};
    std::vector<Assertion> assertions = {};
    Id id = {};

    bool operator==(const Route&) const = default;
};

} // namespace waypaint
