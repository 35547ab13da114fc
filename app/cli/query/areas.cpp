#include "cli/command.h"
#include "cli/query/session.h"
#include "level/user_error.h"

namespace waypaint::cli {
namespace {

JsonOut fieldJson(const navlib::Field& field, const QuerySession& session) {
    JsonOut costs = JsonOut::array();
    JsonOut steps = JsonOut::array();
    for (int y = 0; y < field.grid.height; ++y) {
        const std::size_t first = field.grid.indexOf({0, y});
        const auto width = static_cast<std::size_t>(field.grid.width);
        costs.append(JsonOut::numbers(std::span(field.costs).subspan(first, width)));
        steps.append(JsonOut::numbers(std::span(field.steps).subspan(first, width)));
    }
    const auto link = [&](const navlib::Field::LinkStep& step) {
        const navlib::Link& used = session.world().links[static_cast<std::size_t>(step.next.link)];
        return JsonOut::object({{"name", used.name},
                                {"from", session.placeJson(used.from)},
                                {"to", session.placeJson(used.to)}});
    };
    JsonOut json = JsonOut::object({{"links", JsonOut::arrayOf(field.linkSteps, link)}});
    json.add("costs", std::move(costs));
    json.add("steps", std::move(steps));
    return json;
}

} // namespace

void answerRange(QuerySession& session) {
    const QueryOptions& options = session.options;
    std::vector<navlib::ReachedCell> cells;
    for (const navlib::Cell start : session.starts) {
        orThrow(session.query.findRange(
            {start, options.budget, options.request.startHeading, session.blocked}, cells));
        if (options.json) {
            JsonOut json = JsonOut::object();
            json.add("cells",
                     JsonOut::arrayOf(cells, [&](const auto& c) { return session.placeJson(c.cell); }));
            json.add("costs", JsonOut::arrayOf(cells, [](const auto& c) { return c.cost; }));
            session.out << json.toText();
            continue;
        }
        session.out << "cells within " << costText(options.budget) << " of " << session.placeText(start)
                    << ": " << cells.size() << '\n';
        for (const navlib::ReachedCell& reached : cells)
            session.out << session.placeText(reached.cell) << '\t' << costText(reached.cost) << '\n';
    }
}

void answerField(QuerySession& session) {
    const bool outward = session.goals.empty();
    navlib::Field field;
    orThrow(session.query.findField({.sources = outward ? session.starts : session.goals,
                                     .flow = outward ? navlib::Flow::FromSources : navlib::Flow::ToSources,
                                     .blocked = session.blocked},
                                    field));
    if (session.options.json) {
        session.out << fieldJson(field, session).toText();
        return;
    }
    for (int y = 0; y < field.grid.height; ++y) {
        for (int x = 0; x < field.grid.width; ++x) {
            if (const double cost = field.costAt({x, y}); cost != navlib::kUnreachable)
                session.out << cost;
            session.out << (x + 1 < field.grid.width ? ',' : '\n');
        }
    }
}

void answerTable(QuerySession& session) {
    const std::size_t columns = session.goals.size();
    std::vector<double> costs(session.starts.size() * columns);
    orThrow(session.query.findCosts(session.starts, session.goals, costs));
    const auto row = [&](std::size_t start) { return std::span(costs).subspan(start * columns, columns); };
    if (session.options.json) {
        const auto place = [&](navlib::Cell cell) { return session.placeJson(cell); };
        JsonOut rows = JsonOut::array();
        for (std::size_t start = 0; start < session.starts.size(); ++start)
            rows.append(JsonOut::arrayOf(row(start)));
        session.out << JsonOut::object({{"from", JsonOut::arrayOf(session.starts, place)},
                                        {"to", JsonOut::arrayOf(session.goals, place)},
                                        {"costs", rows}})
                           .toText();
        return;
    }
    session.out << "from\\to";
    for (const navlib::Cell goal : session.goals)
        session.out << '\t' << session.placeText(goal);
    for (std::size_t start = 0; start < session.starts.size(); ++start) {
        session.out << '\n' << session.placeText(session.starts[start]);
        for (const double cost : row(start))
            session.out << '\t' << costText(cost);
    }
    session.out << '\n';
}

} // namespace waypaint::cli
