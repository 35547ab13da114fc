#include "cli/command.h"
#include "formats/io/files.h"
#include "formats/level_file.h"
#include "pipeline/export_level.h"

namespace waypaint::cli {
namespace {

struct ExportCommandOptions {
    std::string level;
    std::string output;
    std::string profile;
    bool wallsOnly = false;
    std::optional<int> floor;
};

void runExport(const ExportCommandOptions& options, Console& console) {
    const QString output = qt(options.output);
    refuseToReplace(output, {qt(options.level)});
    if ((options.wallsOnly || !options.profile.empty() || options.floor) &&
        QStringList{"json", "tmx", "nav"}.contains(suffixOf(output)))
        failIn(output,
               "holds the whole level; --profile, --floor and --walls-only are for tables and images");
    const Level level = loadLevel(qt(options.level));
    const int profile =
        options.profile.empty() ? 0 : requireName(level.profiles, options.profile, "profile", options.level);
    const int floor = options.floor.value_or(0);
    if (!level.grid.contains({0, 0, floor}))
        failIn(qt(options.level),
               QString("has no floor %1; its top one is %2").arg(floor).arg(level.grid.floors - 1));
    if (!options.floor && level.grid.floors > 1 &&
        QStringList{"csv", "tsv", "png", "pgm"}.contains(suffixOf(output)))
        failIn(
            output,
            QString("holds one floor, and the level has %1; name one with --floor").arg(level.grid.floors));
    console.print(exportLevel(level, output, {profile, options.wallsOnly, floor}));
    console.out << "Wrote " << output << ".\n";
}

} // namespace

void addExport(CLI::App& app, Console& console) {
    const auto options = std::make_shared<ExportCommandOptions>();
    CLI::App& command =
        *app.add_subcommand("export", "Write a level as JSON, a Tiled map, a table or an image");
    command.add_option("LEVEL", options->level, "The level to export")->required();
    command.add_option("-o,--output", options->output, "A .json, .tmx, .csv, .tsv, .png or .pgm file")
        ->required()
        ->type_name("FILE");
    command.add_option("--profile", options->profile, "Whose costs a table or an image holds [the first]")
        ->type_name("NAME");
    command.add_option("--floor", options->floor, "The floor that a table or an image holds, from 0")
        ->type_name("N");
    command.add_flag("--walls-only", options->wallsOnly,
                     "A table of 1 and 0, or an image in black and white");
    command.callback([options, &console] { runExport(*options, console); });
}

} // namespace waypaint::cli
