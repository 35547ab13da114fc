#include "cli/command.h"
#include "cli/query/session.h"
#include "level/user_error.h"

namespace waypaint::cli {
namespace {

/// A line for each start and goal.
void answerPairs(QuerySession& session, bool (navlib::Query::*holds)(navlib::Cell, navlib::Cell),
                 const char* key) {
    for (const navlib::Cell start : session.starts) {
        for (const navlib::Cell goal : session.goals) {
            const bool answer = (session.query.*holds)(start, goal);
            if (session.options.json) {
                session.print(JsonOut::object(
                    {{"from", session.placeJson(start)}, {"to", session.placeJson(goal)}, {key, answer}}));
            } else {
                session.out << session.placeText(goal) << (answer ? " is " : " is not ") << key << " from "
                            << session.placeText(start) << '\n';
            }
        }
    }
}

} // namespace

void answerNearest(QuerySession& session) {
    const double radius = session.options.request.radius;
    for (const navlib::Cell start : session.starts) {
        const auto cell =
            orThrow(session.query.nearestOpen(start, radius > 0 ? radius : navlib::kUnreachable));
        if (session.options.json)
            session.print(JsonOut::object({{"nearest", cell ? session.placeJson(*cell) : JsonOut()}}));
        else
            session.out << (cell ? session.placeText(*cell) : "none") << '\n';
    }
}

void answerReachable(QuerySession& session) {
    answerPairs(session, &navlib::Query::isReachable, "reachable");
}

void answerSight(QuerySession& session) { answerPairs(session, &navlib::Query::hasLineOfSight, "visible"); }

void answerRay(QuerySession& session) {
    const navlib::Grid& grid = session.world().grid;
    for (const navlib::Cell start : session.starts) {
        for (const navlib::Cell goal : session.goals) {
            if (start.floor != goal.floor)
                throw UserError("--ray needs --from and --to on one floor");
            const auto hit =
                orThrow(session.query.castRay(grid.centreOf(start), grid.centreOf(goal), start.floor));
            const std::string side(hit ? kDirectionNames[hit->side] : "");
            if (session.options.json) {
                session.print(
                    JsonOut::object({{"hit", !hit ? JsonOut()
                                                  : JsonOut::object({{"cell", session.placeJson(hit->cell)},
                                                                     {"side", side},
                                                                     {"point", hit->point},
                                                                     {"fraction", hit->fraction},
                                                                     {"thinWall", hit->isThinWall}})}}));
            } else if (hit) {
                session.out << "hits the " << side << " side of " << session.placeText(hit->cell)
                            << " at world position " << costText(hit->point.x) << ','
                            << costText(hit->point.y) << '\n';
            } else {
                session.out << "clear\n";
            }
        }
    }
}

void answerCut(QuerySession& session) {
    const bool cuts = session.query.wouldCutOff(session.starts, session.goals, session.newWalls);
    if (session.options.json)
        session.print(JsonOut::object({{"cutsOff", cuts}}));
    else
        session.out << (cuts ? "cuts a start off\n" : "cuts no start off\n");
}

} // namespace waypaint::cli
