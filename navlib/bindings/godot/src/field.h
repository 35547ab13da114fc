#pragma once

#include "question.h"

namespace addon {

class Field : public gd::Instance {
public:
    static constexpr const char* kName = "WaypaintField";
    static constexpr const char* kParent = "RefCounted";

    struct Sources {
        navlib::Flow flow = navlib::Flow::ToSources;
        std::vector<Vector2i> cells = {};
        std::vector<double> costs = {};
        double fleeWeight = navlib::FieldRequest{}.fleeWeight;
    };

    Field(Map& map, Sources sources, gd::Ref<Options> options);

    const navlib::Field& field() const { return field_; }
    const Frame& frame() const { return frame_; }
    /// The cell itself if there is no other.
    navlib::Cell next(navlib::Cell cell) const {
        return field_.next(cell).value_or(navlib::Waypoint{cell}).cell;
    }
    void update();

private:
    void fill(Question& question, bool repair);

    gd::Ref<Map> map_;
    Sources sources_;
    gd::Ref<Options> options_;
    Frame frame_;
    navlib::Field field_;
    std::optional<Question> kept_; ///< Repairs need the same query each time.
};

/// The class, and the map's methods that make one.
void describeField(MapClass& map);

} // namespace addon
