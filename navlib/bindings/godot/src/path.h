#pragma once

#include "question.h"

namespace addon {

/// Room for so many saves most paths from growing their lists step by step.
inline constexpr std::size_t kUsualPoints = 64;

/// It keeps navlib's answer, and converts only what a script reads.
struct Path : gd::Instance {
    static constexpr const char* kName = "WaypaintPath";
    static constexpr const char* kParent = "RefCounted";

    Path(const Question& question, navlib::Path found);

    /// Of the link with this index in the path; empty for `kNoLink`.
    std::string linkName(int link) const;
    Cells cellsOf(std::span<const navlib::Waypoint> points) const;
    std::vector<Vector2> positionsOf(std::span<const navlib::Waypoint> points) const;

    navlib::Path path;
    Frame frame;
    int agentSize;
    /// Taken at once, since a change of the map may renumber its links.
    std::map<int, std::string> linkNames;
};

void describePath();
/// The class, and the map's method that makes one.
void describeFollower(MapClass& map);

} // namespace addon
