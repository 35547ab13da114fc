#pragma once

#include "analysis/analysis_context.h"

#include <QStringList>

namespace testing {

/// A level from rows such as "S.#/..G". # is a wall, ~ impassable water, * full sunlight of weight 8, D a
/// cell of the shut door Gate, and > may be left only to the east. Any other letter is a marker, whose tag is
/// "upper" or "lower" by its case. With S and G there is a route between them.
inline waypaint::Level sketch(const QString& picture) {
    using namespace waypaint;
    const QStringList rows = picture.split('/');
    Level level(countOf(rows.front()), countOf(rows));
    level.terrains.push_back({"Water"});
    level.profiles.front().terrainCosts[1] = navlib::kImpassable;
    level.addLayer("Sunlight", 8);
    Door gate{"Gate", {}, false};
    for (int index = 0; index < level.grid.width * level.grid.height; ++index) {
        const Cell cell{index % level.grid.width, index / level.grid.width};
        const QChar symbol = rows[cell.y][cell.x];
        level.walls.set(cell, symbol == '#' ? 1 : 0);
        level.terrain.set(cell, symbol == '~' ? 1 : 0);
        level.layers[0].painted.set(cell, symbol == '*' ? 255 : 0);
        level.exits.set(cell, symbol == '>' ? navlib::maskOf(navlib::Direction::East) : 0);
        if (symbol == 'D')
            gate.cells.push_back(cell);
        else if (symbol.isLetter())
            level.markers.push_back(
                {QString(symbol).toStdString(), symbol.isUpper() ? "upper" : "lower", cell});
    }
    if (!gate.cells.empty())
        level.doors.push_back(gate);
    if (picture.contains('S') && picture.contains('G'))
        level.routes.push_back({.name = "Way", .from = MarkerRef{"S"}, .to = MarkerRef{"G"}});
    return level;
}

/// The same, for an agent that moves in four directions.
inline waypaint::Level sketchOfFour(const QString& picture) {
    waypaint::Level level = sketch(picture);
    level.profiles.front().moves = navlib::Moves::Four;
    return level;
}

/// A level, baked.
struct AnalysisFixture {
    explicit AnalysisFixture(waypaint::Level given)
        : level(std::move(given)), map(waypaint::bakeUnindexed(level)), context(level, map) {}

    const waypaint::Route& route() const { return level.routes.front(); }
    waypaint::RouteResult answer() { return context.answer(route()); }

    waypaint::Level level;
    navlib::NavMap map;
    waypaint::AnalysisContext context;
};

} // namespace testing
