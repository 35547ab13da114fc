#pragma once

#include "level/colour.h"
#include "level/identity.h"
#include "level/vision.h"

#include <navlib/geometry.h>
#include <navlib/heuristics.h>

#include <map>
#include <optional>
#include <set>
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
    /// As a route's start or goal: each of them gets a path and is checked. Otherwise only the best does.
    bool every = false;

    bool operator==(const TagRef&) const = default;
};

/// The cells of the zone with this name and of the zones with this tag, as `navlib::InZone`.
struct ZoneRef {
    std::string name;

    bool operator==(const ZoneRef&) const = default;
};

using Endpoint = std::variant<navlib::Cell, MarkerRef, TagRef, ZoneRef>;

inline bool isEvery(const Endpoint& end) {
    const auto* tag = std::get_if<TagRef>(&end);
    return tag != nullptr && tag->every;
}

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
    /// The doors that have one of these keys are open for this route, unless `doors` says otherwise.
    std::set<std::string> keys = {};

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
        Enters,      ///< Some of the agent's body comes into the zone.
        StaysOut,    ///< None does.
        CanAvoid,    ///< Some way, however dear, keeps the whole body where the layer is 0.
    };
    enum class Subject : std::uint8_t { None, Layer, Marker, Route, Zone };

    Kind kind = Kind::Reachable;
    std::string subject = {}; ///< A name.
    double amount = 0;

    bool hasAmount() const { return kind >= Kind::CostAtMost && kind <= Kind::CostNear; }
    Subject subjectKind() const {
        if (kind == Kind::Passes || kind == Kind::Avoids)
            return Subject::Marker;
        if (kind == Kind::Enters || kind == Kind::StaysOut)
            return Subject::Zone;
        if (kind == Kind::LayerAtMost || kind == Kind::CanAvoid)
            return Subject::Layer;
        return kind == Kind::CostNear ? Subject::Route : Subject::None;
    }

    bool operator==(const Assertion&) const = default;
};

inline constexpr int kMaxWaveAgents = 10'000;
inline constexpr int kMaxWaveTicks = 100'000;
inline constexpr double kMinWaveRate = 0.001;

/// A crowd that walks along a route.
struct Wave {
    int agents = 50;
    double rate = 0.5; ///< Agents that set off in a tick, if the start has room.
    double speed = 1;  ///< Moves a tick, as in `navlib::AgentOptions`.
    int firstTick = 0;
    bool stays = false;  ///< They settle round the goal. Otherwise each leaves when it gets there.
    int withinTicks = 0; ///< Unless 0, a check fails if not all are through by this tick.

    bool operator==(const Wave&) const = default;
};

inline constexpr int kMaxWaypoints = 1024; ///< Of one route, between its ends.

/// A saved query. One that has waypoints or is looped is a patrol: each leg is the cheapest path from where
/// the last one ended.
struct Route {
    std::string name;
    Colour colour = 0xE8467C;
    int profile = 0; ///< An index into `Level::profiles`.
    Endpoint from = {};
    Endpoint to = {};
    RouteOptions options = {};
    std::vector<Assertion> assertions = {};
    Id id = {};
    std::vector<Endpoint> via = {}; ///< The waypoints between `from` and `to`.
    bool looped = false;            ///< A last leg leads back to where it began.
    bool exported = false;          ///< The game gets it as a `navlib::Patrol`. The others are for designers.
    std::optional<Wave> wave = {};
    std::optional<Vision> vision = {};

    bool isPatrol() const { return looped || !via.empty(); }
    /// Its stops are `from`, the waypoints and `to`.
    int stopCount() const { return static_cast<int>(via.size()) + 2; }
    int legCount() const { return stopCount() - (looped ? 0 : 1); }
    bool operator==(const Route&) const = default;
};

template <class AnyRoute> auto& stopOf(AnyRoute& route, int index) {
    if (index == 0 || index == route.stopCount() - 1)
        return index == 0 ? route.from : route.to;
    return route.via[static_cast<std::size_t>(index) - 1];
}

template <class AnyRoute, class Visit> void forEachStopOf(AnyRoute& route, const Visit& visit) {
    for (int index = 0; index < route.stopCount(); ++index)
        visit(stopOf(route, index));
}

} // namespace waypaint
