#pragma once

#include "cli/query/options.h"
#include "formats/io/json_out.h"
#include "formats/scenario.h"

#include <navlib/query.h>

#include <ostream>

namespace waypaint::cli {

/// What a `query` command asks about. It is read before the bake, so that a slip is refused at once.
struct QueryPlaces {
    std::vector<navlib::Cell> starts;
    std::vector<navlib::Cell> goals; ///< With `--tag` or `--zone`, their cells.
    std::vector<navlib::Cell> blocked;
    std::vector<ScenarioRow> scenario;
    std::vector<navlib::Cell> allies = {};
    std::vector<navlib::Cell> newWalls = {};
    std::vector<navlib::Cell> via = {}; ///< With `--patrol`, all of its stops.
    std::vector<double> goalCosts = {};
};

/// The map of one `query` command: loaded, changed as the options say, and baked for one profile.
struct QuerySession : QueryPlaces {
    QuerySession(const QueryOptions& given, std::ostream& output);

    const navlib::World& world() const { return map.world(); }

    /// A cell as the user counts: in cells or, with `--world`, by its centre in the game's units.
    JsonOut placeJson(navlib::Cell cell) const;
    std::string placeText(navlib::Cell cell) const;

    /// Prints a line of any length.
    void print(const JsonOut& json) const;

    const QueryOptions& options;
    std::ostream& out;
    navlib::BakeOptions bake;
    navlib::NavMap map;
    navlib::Query query;

private:
    QuerySession(const QueryOptions& given, std::ostream& output, navlib::World loaded);
};

void answerPath(QuerySession& session);
void answerScenario(QuerySession& session);
void answerPatrol(QuerySession& session);
void answerRange(QuerySession& session);
void answerField(QuerySession& session);
void answerTable(QuerySession& session);
void answerNearest(QuerySession& session);
void answerReachable(QuerySession& session);
void answerSight(QuerySession& session);
void answerView(QuerySession& session);
void answerRay(QuerySession& session);
void answerMustPass(QuerySession& session);
void answerCut(QuerySession& session);

/// With enough digits for people.
std::string costText(double cost, int digits = 8);

} // namespace waypaint::cli
