#include "cli/command.h"
#include "formats/io/files.h"
#include "formats/io/images.h"
#include "formats/level_file.h"
#include "level/objects.h"
#include "pipeline/to_world.h"
#include "render/level_image.h"

#include <navlib/query.h>

namespace waypaint::cli {
namespace {

struct RenderOptions {
    std::string level;
    std::string output;
    int cellPixels = 0;
};

std::vector<DrawnRoute> findRoutes(const Level& level) {
    std::vector<DrawnRoute> drawn;
    if (level.routes.empty())
        return drawn;
    const navlib::NavMap map = orThrow(navlib::NavMap::bake(toWorld(level), {.memoryBudget = 0}));
    for (const Route& route : level.routes) {
        const auto start = cellOfEndpoint(level, route.from);
        const auto goal = cellOfEndpoint(level, route.to);
        const auto* tag = std::get_if<TagRef>(&route.to);
        navlib::Path path;
        if (start && (goal || tag != nullptr)) {
            const navlib::Goal target = goal ? navlib::Goal(*goal) : navlib::Tag{tag->tag};
            orThrow(orThrow(navlib::Query::forProfile(map, route.profile)).findPath({*start, target}, path));
        }
        drawn.push_back({route.colour, path.points, start, goal, qt(route.name)});
    }
    return drawn;
}

void runRender(const RenderOptions& options) {
    const Level level = loadLevel(qt(options.level));
    const int cellPixels = options.cellPixels > 0 ? options.cellPixels : fittingCellPixels(level);
    writeImage(qt(options.output), renderLevel(level, findRoutes(level), cellPixels));
}

} // namespace

void addRender(CLI::App& app, Console& /*console*/) {
    const auto options = std::make_shared<RenderOptions>();
    CLI::App& command = *app.add_subcommand("render", "Draw a level and its routes");
    command.add_option("LEVEL", options->level, "The level to draw")->required();
    command.add_option("-o,--output", options->output, "The picture to write")
        ->required()
        ->type_name("FILE.png");
    command.add_option("--cell-pixels", options->cellPixels, "Pixels along a cell's side [to fit]")
        ->check(CLI::Range(1, 256));
    command.callback([options] { runRender(*options); });
}

} // namespace waypaint::cli
