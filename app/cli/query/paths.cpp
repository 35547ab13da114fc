#include "cli/command.h"
#include "cli/query/breakdown.h"
#include "cli/query/session.h"
#include "level/user_error.h"

#include <chrono>

namespace waypaint::cli {
namespace {

/// Asks for paths and prints them, with one set of buffers for all.
class PathAnswerer {
public:
    explicit PathAnswerer(QuerySession& session) : session_(session), request_(session.options.request) {
        request_.blocked = session.blocked;
    }

    void answer(navlib::Cell start, navlib::Goal goal) {
        request_.start = start;
        request_.goal = std::move(goal);
        const auto began = std::chrono::steady_clock::now();
        auto status = session_.query.findPath(request_, path_);
        micros_ = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count();
        orThrow(std::move(status));

        if (session_.options.everyCell)
            path_.expand(points_);
        else
            points_ = path_.points;
        if (explains())
            orThrow(session_.query.explain(path_, breakdown_));
        if (session_.options.json)
            session_.print(toJson());
        else
            print();
    }

private:
    bool explains() const { return session_.options.explain && path_.hasPoints(); }
    bool choseAmongGoals() const {
        return path_.hasPoints() && !std::holds_alternative<navlib::Cell>(request_.goal);
    }

    const std::string& linkName(int link) const {
        return session_.world().links[static_cast<std::size_t>(link)].name;
    }

    /// As it was typed, or the marker's name.
    const std::string& goalName() const {
        const auto goal = static_cast<std::size_t>(path_.goal);
        return session_.options.tag.empty() ? session_.options.to.at(goal)
                                            : session_.world().markers.at(goal).name;
    }

    JsonOut toJson() const {
        JsonOut json = JsonOut::object({{"status", navlib::nameOf(path_.status)},
                                        {"cost", path_.hasPoints() ? JsonOut(path_.cost) : JsonOut()}});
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
        if (choseAmongGoals()) {
            json.add("goal", path_.goal);
            json.add("goalName", goalName());
        }
        json.add("optimal", path_.optimal);
        json.add("smoothed", path_.smoothed);
        json.add("usedIndex", path_.usedIndex);
        json.add("expansions", path_.expansions);
        if (explains())
            json.add("breakdown", breakdownJson(breakdown_, session_));
        return json;
    }

    void print() const {
        std::ostream& out = session_.out;
        out << navlib::nameOf(path_.status);
        if (path_.hasPoints()) {
            out << ", cost " << costText(path_.cost) << (choseAmongGoals() ? ", for goal " + goalName() : "")
                << (path_.optimal ? "" : ", perhaps not the cheapest")
                << (path_.smoothed ? ", smoothed:" : ":");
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
    navlib::Path path_;
    std::vector<navlib::Waypoint> points_;
    navlib::CostBreakdown breakdown_;
    double micros_ = 0;
};

} // namespace

void answerPath(QuerySession& session) {
    navlib::Goal goal = session.goals.front();
    if (!session.options.tag.empty())
        goal = navlib::Tag{session.options.tag};
    else if (session.goals.size() > 1)
        goal = std::span<const navlib::Cell>(session.goals);
    PathAnswerer answerer(session);
    for (const navlib::Cell start : session.starts)
        answerer.answer(start, goal);
}

void answerScenario(QuerySession& session) {
    PathAnswerer answerer(session);
    for (const ScenarioRow& row : session.scenario)
        answerer.answer(row.start, row.goal);
}

} // namespace waypaint::cli
