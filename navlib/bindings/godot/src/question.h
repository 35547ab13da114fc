#pragma once

#include "map.h"

namespace addon {

/// navlib's directions, and none.
enum class Direction : std::int8_t {
    None = -1,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast
};

struct Options : gd::Instance {
    static constexpr const char* kName = "WaypaintOptions";
    static constexpr const char* kParent = "Resource";

    std::string profile;
    bool smooth = false;
    bool allowPartial = false;
    bool allowBlockedStart = false;
    double maxCost = navlib::kUnreachable;
    double radius = 0;
    double minRadius = 0;
    bool inSight = false;
    Direction startHeading = Direction::None;
    Direction goalHeading = Direction::None;
    Cells blocked;
    bool cutsPastBlocked = false;
    gd::Array<std::string> openDoors;
    gd::Array<std::string> shutDoors;
};

/// It never changes, so it can be shared.
struct Goal : gd::Instance {
    static constexpr const char* kName = "WaypaintGoal";
    static constexpr const char* kParent = "RefCounted";
    enum class Kind : std::uint8_t { Cell, AnyOf, Tag, Zone, Matching, Waypoints, Patrol };

    struct Parts {
        Kind kind = Kind::Cell;
        std::vector<Vector2i> cells = {};
        std::vector<double> costs = {};
        std::string name = {};
        gd::Variant test = {};
        bool looped = false;
    };

    explicit Goal(Parts given) : parts(std::move(given)) {}

    const Parts parts;
};

/// One use of a map: a borrowed query, and the options in navlib's terms. Requests point into it.
class Question {
public:
    /// `options` may be null.
    Question(std::shared_ptr<SharedMap> map, const gd::Ref<Options>& options);
    Question(std::shared_ptr<SharedMap> map, const std::string& profile);
    Question(const Question&) = delete;
    Question& operator=(const Question&) = delete;
    ~Question() { map_->giveBack(profile_, std::move(query_)); }

    /// Reads the options again. The profile stays.
    void take(const gd::Ref<Options>& options);

    navlib::Query& operator*() { return query_; }
    navlib::Query* operator->() { return &query_; }
    const std::shared_ptr<SharedMap>& map() const { return map_; }
    const Frame& frame() const { return map_->frame(); }
    int profile() const { return profile_; }
    template <class CellOrCells> auto toGrid(const CellOrCells& cells) const { return frame().toGrid(cells); }

    /// With no start or goal. Fields and ranges take their parts from it too.
    const navlib::PathRequest& options() const { return options_; }
    /// It points into the goal too.
    navlib::PathRequest request(Vector2i from, const Goal& goal);

private:
    std::shared_ptr<SharedMap> map_;
    int profile_;
    navlib::Query query_;
    navlib::PathRequest options_{};
    std::vector<navlib::Cell> blocked_;
    std::vector<navlib::Cell> goals_;
    std::vector<navlib::DoorState> doors_;
};

/// The classes `Options` and `Goal`, and the map's `Direction`.
void describeQuestions(MapClass& map);

} // namespace addon
