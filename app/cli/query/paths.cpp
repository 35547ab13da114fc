#include "cli/command.h"
#include "cli/query/breakdown.h"
#include "cli/query/legs.h"
#include "cli/query/session.h"

#include <chrono>

namespace waypaint::cli {
namespace {

/// Asks for paths and prints them, with one set of buffers for all.
class PathAnswerer {
public:
    explicit PathAnswerer(QuerySession& session)
        : session_(session), request_(session.options.request), legs_(session.query) {
        request_.blocked = session.blocked;
        request_.goalCosts = session.goalCosts;
        if (session.options.anyStart)
            request_.starts = session.starts;
    }

    void answer(navlib::Cell start, navlib::Goal goal, std::span<const navlib::Cell> via = {}) {
        request_.start = start;
        request_.goal = std::move(goal);
        const auto began = std::chrono::steady_clock::now();
        legs_.find(request_, via);
        micros_ = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count();

        if (session_.options.everyCell)
            path().expand(points_);
        else
            points_ = path().points;
        if (explains())
            breakdown_ = legs_.explain();
        if (session_.options.json)
            session_.print(toJson());
        else
            print();
    }

private:
    const navlib::Path& path() const { return legs_.whole(); }
    bool choseAmongStarts() const { return path().hasPoints() && session_.options.anyStart; }
    bool explains() const { return session_.options.explain && path().hasPoints(); }
    bool choseAmongGoals() const {
        return path().hasPoints() && legs_.aimedAtGoal() &&
               !std::holds_alternative<navlib::Cell>(request_.goal);
    }

    const std::string& linkName(int link) const {
        return session_.world().links[static_cast<std::size_t>(link)].name;
    }

    /// As it was typed, or the marker's or the zone's name.
    const std::string& goalName() const {
        const auto goal = static_cast<std::size_t>(path().goal);
        if (!session_.options.zone.empty())
            return session_.world().zones.at(goal).name;
        return session_.options.tag.empty() ? session_.options.to.at(goal)
                                            : session_.world().markers.at(goal).name;
    }

    JsonOut toJson() const {
        JsonOut json = JsonOut::object({{"status", navlib::nameOf(path().status)},
                                        {"cost", path().hasPoints() ? JsonOut(path().cost) : JsonOut()}});
        json.add("path", JsonOut::generated(points_.size(), [this](std::size_t i) {
                     return session_.placeJson(points_[i].cell);
                 }));
        json.add("micros", micros_);
        JsonOut links = JsonOut::array();
        for (std::size_t i = 0; i < points_.size(); ++i) {
            if (points_[i].link != navlib::kNoLink)
                links.append(JsonOut::object({{"point", i}, {"name", linkName(points_[i].link)}}));
        }
        json.add("links", std::move(links));
        if (choseAmongStarts())
            json.add("start", path().start);
        if (choseAmongGoals()) {
            json.add("goal", path().goal);
            json.add("goalName", goalName());
        }
        json.add("optimal", path().optimal);
        json.add("smoothed", path().smoothed);
        json.add("usedIndex", path().usedIndex);
        json.add("expansions", path().expansions);
        if (explains())
            json.add("breakdown", breakdownJson(breakdown_, session_));
        return json;
    }

    void print() const {
        std::ostream& out = session_.out;
        out << navlib::nameOf(path().status);
        if (path().hasPoints()) {
            out << ", cost " << costText(path().cost) << (choseAmongGoals() ? ", for goal " + goalName() : "")
                << (path().optimal ? "" : ", perhaps not the cheapest")
                << (path().smoothed ? ", smoothed:" : ":");
        }
        for (const navlib::Waypoint& point : points_) {
            if (point.link != navlib::kNoLink)
                out << " [link " << linkName(point.link) << ']';
            out << ' ' << session_.placeText(point.cell);
        }
        out << '\n';
        if (explains())
            printBreakdown(breakdown_, session_);
    }

    QuerySession& session_;
    navlib::PathRequest request_;
    Legs legs_;
    std::vector<navlib::Waypoint> points_;
    navlib::CostBreakdown breakdown_;
    double micros_ = 0;
};

} // namespace

void answerPath(QuerySession& session) {
    navlib::Goal goal = session.goals.front();
    if (!session.options.tag.empty())
        goal = navlib::Tag{session.options.tag};
    else if (!session.options.zone.empty())
        goal = navlib::InZone{session.options.zone};
    else if (session.goals.size() > 1 || !session.goalCosts.empty())
        goal = std::span<const navlib::Cell>(session.goals);
    PathAnswerer answerer(session);
    for (const navlib::Cell start :
         std::span(session.starts).first(session.options.anyStart ? 1 : session.starts.size()))
        answerer.answer(start, goal, session.via);
}

void answerPatrol(QuerySession& session) {
    const std::span<const navlib::Cell> stops = session.via;
    PathAnswerer(session).answer(stops.front(), stops.back(), stops.subspan(1, stops.size() - 2));
}

void answerScenario(QuerySession& session) {
    PathAnswerer answerer(session);
    for (const ScenarioRow& row : session.scenario)
        answerer.answer(row.start, row.goal);
}

} // namespace waypaint::cli
