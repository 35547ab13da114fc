#pragma once

#include <navlib/nav_map.h>
#include <navlib/path_request.h>

#include <string>
#include <vector>

namespace waypaint::cli {

enum class Question : std::uint8_t {
    Path,
    Scenario,
    Patrol,
    Range,
    Field,
    Table,
    Nearest,
    Reachable,
    Sight,
    View,
    Ray,
    Flee,
    MustPass,
    Cut
};

/// Places are as typed: "X,Y", "X,Y,FLOOR", or a marker's name.
struct QueryOptions {
    std::string file;
    std::string profile;
    Question question = Question::Path;
    std::vector<std::string> from;
    std::vector<std::string> to;
    std::string tag;
    std::string zone;
    std::vector<std::string> via;
    std::vector<std::string> goalCosts;
    std::string patrol;
    bool anyStart = false;
    std::vector<std::string> blocked;
    std::vector<std::string> allies;
    std::vector<std::string> newWalls;
    std::string scenario;
    double budget = 0;
    double viewRadius = 0;
    double fleeWeight = 0;
    navlib::PathRequest request; ///< All but its places.

    std::vector<std::string> openDoors;
    std::vector<std::string> shutDoors;
    std::vector<std::string> keys;
    std::vector<std::string> layerWeights; ///< "NAME=NUMBER"
    std::vector<std::string> terrainCosts; ///< Likewise.
    navlib::BakeOptions bake;
    bool hasBudget = false; ///< The user has asked for an index.

    bool world = false; ///< Positions are in the game's units, in and out.
    bool everyCell = false;
    bool explain = false;
    bool json = false;
};

} // namespace waypaint::cli
