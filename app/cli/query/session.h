#pragma once

#include "cli/query/options.h"
#include "formats/io/json_out.h"

#include <navlib/query.h>

#include <ostream>

namespace waypaint::cli {

/// The map of one `query` command: loaded, changed as the options say, and baked for one profile.
struct QuerySession {
    QuerySession(const QueryOptions& given, std::ostream& output);

    const navlib::World& world() const { return map.world(); }

    /// A cell as the user counts: in cells or, with `--world`, by its centre in the game's units.
    JsonOut placeJson(navlib::Cell cell) const;
    std::string placeText(navlib::Cell cell) const;

    const QueryOptions& options;
    std::ostream& out;
    navlib::NavMap map;
    navlib::Query query;
    std::vector<navlib::Cell> starts;
    std::vector<navlib::Cell> goals; ///< With `--tag`, its markers' cells.
    std::vector<navlib::Cell> blocked;
};

void answerPath(QuerySession& session);
void answerScenario(QuerySession& session);
void answerRange(QuerySession& session);
void answerField(QuerySession& session);
void answerTable(QuerySession& session);
void answerNearest(QuerySession& session);
void answerReachable(QuerySession& session);
void answerSight(QuerySession& session);

/// With enough digits for people.
std::string costText(double cost);

} // namespace waypaint::cli
