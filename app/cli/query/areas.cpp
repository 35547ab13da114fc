#include "cli/command.h"
#include "cli/query/session.h"
#include "level/user_error.h"

namespace waypaint::cli {
namespace {

JsonOut fieldJson(const navlib::Field& field, const QuerySession& session) {
    const auto rowsOf = [&](const auto& values) {
        const auto width = static_cast<std::size_t>(field.grid.width);
        return JsonOut::generated(values.size() / width, [all = std::span(values), width](std::size_t y) {
            return JsonOut::numbers(all.subspan(y * width, width));
        });
    };
    const auto link = [&](const navlib::Field::LinkStep& step) {
        const navlib::Link& used = session.world().links[static_cast<std::size_t>(step.next.link)];
        return JsonOut::object({{"name", used.name},
                                {"from", session.placeJson(used.from)},
                                {"to", session.placeJson(used.to)}});
    };
    return JsonOut::object({{"links", JsonOut::arrayOf(field.linkSteps, link)},
                            {"costs", rowsOf(field.costs)},
                            {"steps", rowsOf(field.steps)}});
}

void printCells(const QuerySession& session, const std::string& title,
                const std::vector<navlib::Cell>& cells) {
    if (session.options.json) {
        const auto place = [&](std::size_t i) { return session.placeJson(cells[i]); };
        session.print(JsonOut::object({{"cells", JsonOut::generated(cells.size(), place)}}));
        return;
    }
    session.out << title << ": " << cells.size() << '\n';
    for (const navlib::Cell cell : cells)
        session.out << session.placeText(cell) << '\n';
}

} // namespace

void answerRange(QuerySession& session) {
    const QueryOptions& options = session.options;
    std::vector<navlib::ReachedCell> cells;
    for (const navlib::Cell start : session.starts) {
        orThrow(session.query.findRange({.start = start,
                                         .budget = options.budget,
                                         .startHeading = options.request.startHeading,
                                         .blocked = session.blocked,
                                         .cutsPastBlocked = options.request.cutsPastBlocked,
                                         .allies = session.allies},
                                        cells));
        if (options.json) {
            const auto place = [&](std::size_t i) { return session.placeJson(cells[i].cell); };
            const auto cost = [&](std::size_t i) { return JsonOut(cells[i].cost); };
            session.print(JsonOut::object({{"cells", JsonOut::generated(cells.size(), place)},
                                           {"costs", JsonOut::generated(cells.size(), cost)}}));
            continue;
        }
        session.out << "cells within " << costText(options.budget) << " of " << session.placeText(start)
                    << ": " << cells.size() << '\n';
        for (const navlib::ReachedCell& reached : cells)
            session.out << session.placeText(reached.cell) << '\t' << costText(reached.cost) << '\n';
    }
}

void answerField(QuerySession& session) {
    const QueryOptions& options = session.options;
    navlib::FieldRequest request{.sources = session.goals,
                                 .maxCost = options.request.maxCost,
                                 .blocked = session.blocked,
                                 .cutsPastBlocked = options.request.cutsPastBlocked};
    request.sourceCosts = session.goalCosts;
    if (session.goals.empty()) {
        request.sources = session.starts;
        request.flow = navlib::Flow::FromSources;
    }
    if (options.question == Question::Flee) {
        request.flow = navlib::Flow::Flee;
        request.fleeWeight = options.fleeWeight;
    }
    navlib::Field field;
    orThrow(session.query.findField(request, field));
    if (options.json) {
        session.print(fieldJson(field, session));
        return;
    }
    for (std::size_t index = 0; index < field.grid.cellCount(); ++index) {
        const navlib::Cell cell = field.grid.cellOf(index);
        if (const double cost = field.costAt(cell); cost != navlib::kUnreachable)
            session.out << costText(cost, 6); // A field holds floats.
        session.out << (cell.x + 1 < field.grid.width ? ',' : '\n');
    }
}

void answerView(QuerySession& session) {
    std::vector<navlib::Cell> cells;
    for (const navlib::Cell start : session.starts) {
        orThrow(session.query.findView(start, session.options.viewRadius, cells));
        printCells(session, "cells in view of " + session.placeText(start), cells);
    }
}

void answerMustPass(QuerySession& session) {
    std::vector<navlib::Cell> cells;
    session.query.findMustPass(session.starts, session.goals, cells);
    printCells(session, "must-pass cells", cells);
}

void answerTable(QuerySession& session) {
    const std::size_t columns = session.goals.size();
    std::vector<double> costs(session.starts.size() * columns);
    orThrow(session.query.findCosts(session.starts, session.goals, costs));
    const auto row = [&](std::size_t start) { return std::span(costs).subspan(start * columns, columns); };
    if (session.options.json) {
        const auto place = [&](navlib::Cell cell) { return session.placeJson(cell); };
        const auto rowJson = [&](std::size_t start) { return JsonOut::arrayOf(row(start)); };
        session.print(JsonOut::object({{"from", JsonOut::arrayOf(session.starts, place)},
                                       {"to", JsonOut::arrayOf(session.goals, place)},
                                       {"costs", JsonOut::generated(session.starts.size(), rowJson)}}));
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
