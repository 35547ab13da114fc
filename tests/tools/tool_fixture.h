#pragma once

#include "level/sunlight.h"
#include "tools/edge_tools.h"
#include "tools/object_tools.h"
#include "tools/paint_tools.h"
#include "tools/select_tools.h"
#include "tools/tool_driver.h"

namespace waypaint {

/// A document and a tool, with no widget.
struct ToolFixture {
    explicit ToolFixture(const Level& initial = Level(16, 12)) : document(initial) {
        driver.setDocument(&document);
    }

    void use(std::unique_ptr<Tool> next) {
        driver.setTool(next.get());
        tool = std::move(next);
    }

    ToolInput over(Cell cell, ToolInput keys = {}) const {
        keys.projection = &Projection::of(level().grid);
        const QPointF centre = keys.projection->centreOf(cell);
        keys.position = {centre.x(), centre.y()};
        return keys;
    }

    /// Presses on the first cell and moves through the others, with the button still down.
    void hold(const std::vector<Cell>& cells, const ToolInput& keys = {}) {
        driver.press(over(cells.front(), keys));
        for (const Cell cell : cells)
            driver.move(over(cell, keys));
    }

    void drag(const std::vector<Cell>& cells, const ToolInput& keys = {}) {
        hold(cells, keys);
        driver.lift();
    }

    void click(Cell cell, const ToolInput& keys = {}) { drag({cell}, keys); }

    const Level& level() const { return document.level(); }
    Region walls() const {
        return Region::ofMask(level().grid.bounds(),
                              level().walls.read(level().grid.bounds(), document.floor()));
    }
    int cost(Cell cell) const { return layerValues(level(), level().layers.front(), Rect::of(cell)).front(); }

    /// The walls of an area, with "#" for each and "/" between rows.
    QString picture(Rect area) const {
        QStringList rows;
        for (int y = area.y; y < area.bottom(); ++y) {
            QString& row = rows.emplace_back();
            for (int x = area.x; x < area.right(); ++x)
                row += level().walls.at({x, y}) != 0 ? '#' : '.';
        }
        return rows.join('/');
    }

    /// Adds a cost layer, and makes it the target.
    void paintOnLayer(std::optional<Sun> sun = {}) {
        document.edit("Add", [&](Level& edited) { edited.addLayer("Cost", 1).sun = sun; });
        document.setFocus({Part::Kind::Layer});
    }

    Document document;
    std::unique_ptr<Tool> tool;
    ToolDriver driver;
};

inline constexpr ToolInput kRightButton{.secondary = true};
inline constexpr ToolInput kShift{.shift = true};
inline constexpr ToolInput kControl{.control = true};
inline constexpr ToolInput kAlt{.alt = true};

} // namespace waypaint
