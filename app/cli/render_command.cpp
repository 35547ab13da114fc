#include "analysis/wording.h"
#include "cli/command.h"
#include "formats/io/images.h"
#include "formats/level_file.h"
#include "level/objects.h"
#include "pipeline/sight_layers.h"
#include "render/level_image.h"
#include "render/picture.h"

#include <QRegularExpression>

namespace waypaint::cli {
namespace {

constexpr EnumNames<OverlayKind, 11> kOverlayNames{{"cost", "graph", "index", "islands", "clearance",
                                                    "distance", "range", "flow", "traffic", "towers",
                                                    "waiting"}};

struct RenderOptions {
    std::string level;
    std::string output;
    int cellPixels = 0;
    std::vector<std::string> routes;
    bool noRoutes = false;
    std::optional<int> floor;
    bool topDown = false;
    std::optional<OverlayKind> overlay;
    std::string profile;
    std::string from;
    std::string to;
    std::string budget;
};

/// A marker's name, else a tag, else a zone, else X,Y[,FLOOR]. "tag:" before a name makes it a tag.
Endpoint readPlace(const Level& level, const std::string& text, const std::string& flag) {
    if (text.starts_with("tag:"))
        return TagRef{text.substr(4)};
    if (navlib::indexOfName(level.markers, text) >= 0)
        return MarkerRef{text};
    if (std::ranges::count(level.markers, text, &Marker::tag) > 0)
        return TagRef{text};
    if (std::ranges::any_of(level.zones, [&](const Zone& zone) { return zone.answersTo(text); }))
        return ZoneRef{text};
    const auto match =
        QRegularExpression(R"(^ *(\d{1,9}) *, *(\d{1,9}) *(?:, *(\d{1,9}) *)?$)").match(qt(text));
    const Cell cell{match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt()};
    if (!match.hasMatch() || !level.grid.contains(cell))
        throw UserError(flag + ": '" + text + "' is no marker, no tag and no cell X,Y of the level");
    return cell;
}

OverlayRequest overlayRequest(const Level& level, const RenderOptions& options) {
    OverlayRequest request{*options.overlay};
    const auto given = [&](const std::string& flag, const std::string& value, bool needed) {
        if (needed == value.empty())
            throw UserError("--overlay " + std::string(kOverlayNames[request.kind]) +
                            (needed ? " needs " : " takes no ") + flag);
        return needed;
    };
    if (!options.profile.empty())
        request.profile = requireName(level.profiles, options.profile, "profile", options.level);
    if (given("--from", options.from, request.hasStart()))
        request.from = readPlace(level, options.from, "--from");
    if (given("--to", options.to, request.hasGoal()))
        request.to = readPlace(level, options.to, "--to");
    if (given("--budget", options.budget, request.kind == OverlayKind::Range))
        request.budget = parseNumber(qt(options.budget), "--budget");
    return request;
}

std::vector<Route> chosenRoutes(const Level& level, const RenderOptions& options) {
    if (options.routes.empty() && !options.noRoutes)
        return level.routes;
    std::vector<Route> routes;
    routes.reserve(options.routes.size());
    for (const std::string& name : options.routes)
        routes.push_back(itemAt(level.routes, requireName(level.routes, name, "route", options.level)));
    return routes;
}

void runRender(const RenderOptions& options) {
    refuseToReplace(qt(options.output), {qt(options.level)});
    const Level level = withSightPainted(loadLevel(qt(options.level)));
    refuseToReplace(qt(options.output), level);
    Picture picture{level, options.cellPixels > 0 ? options.cellPixels : fittingCellPixels(level)};
    if (options.floor >= level.grid.floors)
        throw UserError("--floor: the level's top floor is " + std::to_string(level.grid.floors - 1));
    picture.floor = options.floor;
    picture.topDown = options.topDown;
    const std::vector<Route> routes = chosenRoutes(level, options);
    std::optional<OverlayPicture> overlay;
    {
        AnalysisContext context(level); // Freed before the picture is made.
        if (options.overlay)
            picture.overlay = &overlay.emplace(computeOverlay(context, overlayRequest(level, options)));
        if (!routes.empty())
            context.bakeIndex(); // So that it draws the game's paths.
        const std::vector<RouteResult> answers = context.answerAll(routes);
        for (std::size_t i = 0; i < routes.size(); ++i) {
            const Route& route = routes[i];
            DrawnRoute& drawn = picture.routes.emplace_back(drawnStopsOf(level, route));
            drawn.points = answers[i].path.points;
            drawn.label = qt(route.name) + " · " + outcomeText(answers[i]);
            addBranches(picture.routes, countOf(picture.routes) - 1, answers[i]);
        }
    }
    if (suffixOf(qt(options.output)) == "svg")
        writeFile(qt(options.output), picture.toSvg());
    else
        writeImage(qt(options.output), picture.toImage());
}

} // namespace

void addRender(CLI::App& app, Console& /*console*/) {
    const auto options = std::make_shared<RenderOptions>();
    CLI::App& command = *app.add_subcommand("render", "Draw a level, its routes and an overlay");
    command.add_option("LEVEL", options->level, "The level to draw")->required();
    command.add_option("-o,--output", options->output, "The picture to write")
        ->required()
        ->type_name("FILE.png|FILE.svg");
    command.add_option("--cell-pixels", options->cellPixels, "Pixels along a cell's side [to fit]")
        ->check(CLI::Range(1, 256));
    command.add_option("--floor", options->floor, "Draw only this floor [all, side by side]")
        ->check(CLI::NonNegativeNumber)
        ->type_name("N");
    command.add_flag("--top-down", options->topDown, "Draw an isometric level as squares");
    CLI::Option* route =
        addRepeated(command, "--route", options->routes, "NAME", "Draw this route; may be repeated [all]");
    command.add_flag("--no-routes", options->noRoutes, "Draw no route")->excludes(route);
    CLI::Option* overlay = addChoice(command, "--overlay", options->overlay, kOverlayNames,
                                     "Draw this over the cells, with a legend");
    const auto addDetail = [&](const char* flag, std::string& value, const char* type, const char* help) {
        command.add_option(flag, value, help)->type_name(type)->needs(overlay);
    };
    addDetail("--profile", options->profile, "NAME", "The overlay's agent [the first]");
    addDetail("--from", options->from, "PLACE", "Where distance, range, traffic and towers start");
    addDetail("--to", options->to, "PLACE", "Where flow, traffic and towers lead");
    addDetail("--budget", options->budget, "COST", "What the range may cost");
    command.footer(
        "A PLACE is X,Y[,FLOOR], a marker's name, a tag or a zone. Write tag:NAME for a tag that a marker "
        "is named after.");
    command.callback([options] { runRender(*options); });
}

} // namespace waypaint::cli
