#include "cli/command.h"
#include "cli/mapping_options.h"
#include "formats/io/files.h"
#include "formats/level_file.h"
#include "formats/reimport.h"
#include "level/thin_walls.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace waypaint::cli {
namespace {

struct ImportOptions {
    std::string source;
    std::string output;
    MappingOptions mapping;
    bool replace = false;
    ReimportAnswers answers;
};

struct ReimportOptions {
    std::vector<std::string> levels;
    bool allowUnmatched = false;
    ReimportAnswers answers;
};

void storeShift(ReimportAnswers& answers, const std::string& text) {
    const auto match = QRegularExpression(R"(^(?:(.+)=)?([-+]?\d{1,4}), *([-+]?\d{1,4})$)").match(qt(text));
    if (!match.hasMatch())
        throw CLI::ValidationError("--shift", "'" + text + "' is not two numbers of cells, such as 2,0");
    const Cell shift{match.captured(2).toInt(), match.captured(3).toInt()};
    if (match.captured(1).isEmpty())
        answers.shift = shift;
    else
        answers.mapShifts[match.captured(1).toStdString()] = shift;
}

void storeRenamed(ReimportAnswers& answers, const std::string& text) {
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos)
        throw CLI::ValidationError("--renamed", "'" + text + "' is not two names of maps, such as cave=mine");
    answers.renamedMaps[text.substr(0, sign)] = text.substr(sign + 1);
}

void addAnswerOptions(CLI::App& command, ReimportAnswers& answers) {
    const auto add = [&](const char* flag, const char* type, auto store, const char* help) {
        const auto storeOne = [&answers, store](const std::string& text) { store(answers, text); };
        command.add_option_function<std::string>(flag, storeOne, help)->type_name(type)->trigger_on_parse();
    };
    add("--shift", "[MAP=]X,Y", storeShift,
        "How many cells the source's content, or one map's, has moved right and down [found out]");
    add("--renamed", "OLD=NEW", storeRenamed,
        "A map of the world, or LDtk's level, has a new name [found out]");
    command.add_flag("--discard-stranded", answers.discardStranded,
                     "Delete the work that has no place in the changed source");
}

/// The level at `path`, if there is one.
std::optional<Level> existingLevel(const QString& path, const std::function<void()>& checkSource) {
    const QFileInfo file(path);
    if (!file.isFile() || file.size() == 0 ||
        (suffixOf(path) != "waylevel" && !readFile(path).contains("waypaint-level")))
        return std::nullopt;
    try {
        return loadLevel(path);
    } catch (const UserError& error) {
        checkSource(); // Its faults come first, since --replace would not help with them.
        throw UserError(std::string(error.what()) + "; add --replace to overwrite it");
    }
}

Imported importFor(const ImportOptions& options) {
    const QString source = qt(options.source);
    const QString output = qt(options.output);
    Mapping mapping = options.mapping.resolve(options.source);
    const std::optional<Level> old =
        options.replace ? std::nullopt : existingLevel(output, [&] { importLevel(source, mapping); });
    if (!old || !hasOwnWork(*old)) {
        Imported fresh = importLevel(source, mapping);
        const Source& link = *fresh.level.source;
        // Another branch may have added work, which needs the record of how the maps have moved.
        if (old && !link.maps.empty() && old->source->path == link.path &&
            old->source->mapping == link.mapping)
            return mergeImport(*old, std::move(fresh), options.answers);
        return fresh;
    }
    if (!old->source || QFileInfo(qt(old->source->path)) != QFileInfo(source))
        failIn(output, "holds work that did not come from this source; add --replace to overwrite it");
    const Mapping& kept = old->source->mapping;
    if (mapping.rules.empty()) { // Without new rules, the flags amend the level's mapping.
        mapping = options.mapping.amend(kept, mapping);
    } else if (mapping.level.empty()) {
        mapping.level = kept.level;
        mapping.levelId = kept.levelId;
    }
    return mergeImport(*old, importLevel(readSourceMap(source, mapping), mapping), options.answers);
}

QString summaryOf(const Level& level) {
    const navlib::Grid& grid = level.grid;
    QStringList parts{QString("%1 x %2%3")
                          .arg(grid.width)
                          .arg(grid.height)
                          .arg(level.lattice().isHex() ? " hexagons" : "")};
    if (grid.floors > 1)
        parts << counted(static_cast<std::size_t>(grid.floors), "floor");
    parts << counted(level.walls.countNonZero(), "wall");
    if (const std::size_t thinWalls = countThinWalls(level))
        parts << counted(thinWalls, "thin wall");
    return parts.join(", ");
}

void runImport(const ImportOptions& options, Console& console) {
    checkOutput(qt(options.output), {options.source}, {"waylevel"});
    try {
        const Imported imported = importFor(options);
        saveLevel(imported.level, qt(options.output));
        console.print(imported.notes);
        console.out << "Wrote " << options.output << ": " << summaryOf(imported.level) << ".\n";
    } catch (const LevelNeeded& error) {
        throw UserError(std::string(error.what()) + "\nName one with --level.");
    } catch (const MappingNeeded& error) {
        throw UserError(
            std::string(error.what()) +
            "\nName parts with --walls, --terrain, --cost or --markers; or use --values-are-costs, "
            "--threshold or --guess. See import --help.");
    }
}

void runReimport(const std::string& path, const ReimportOptions& options, Console& console) {
    const Level level = loadLevel(qt(path));
    if (!level.source) {
        console.out << path << " has no source.\n";
        return;
    }
    Level amended = level;
    if (options.allowUnmatched)
        allowUnmatched(amended.source->path, amended.source->mapping);
    const Imported imported = reimportLevel(amended, options.answers);
    // An untouched file keeps its time, so that a build does not bake it again.
    if (imported.level == level) {
        console.out << path << " is up to date.\n";
        return;
    }
    saveLevel(imported.level, qt(path));
    console.print(imported.notes);
    console.out << "Wrote " << path << ".\n";
}

void runUpgrade(const std::string& path, Console& console) {
    const QByteArray before = readFile(qt(path));
    const QByteArray after = encodeLevel(decodeLevel(before, qt(path)), qt(path));
    if (after == before) {
        console.out << path << " is up to date.\n";
        return;
    }
    writeFile(qt(path), after);
    console.out << "Wrote " << path << ".\n";
}

} // namespace

void addImport(CLI::App& app, Console& console) {
    const auto options = std::make_shared<ImportOptions>();
    CLI::App& command = *app.add_subcommand(
        "import", "Make a level from a Tiled, LDtk or Moving AI map, a table or an image");
    command.add_option("SOURCE", options->source, "The file to import")->required();
    command
        .add_option("-o,--output", options->output,
                    "The level to write; one from the same source keeps its paint")
        ->required()
        ->type_name("LEVEL");
    command.add_flag("--replace", options->replace, "Overwrite LEVEL, with any work in it");
    addAnswerOptions(command, options->answers);
    options->mapping.addTo(command);
    command.callback([options, &console] { runImport(*options, console); });

    const auto given = std::make_shared<ReimportOptions>();
    CLI::App& again =
        *app.add_subcommand("reimport", "Update levels from their sources, keeping what was painted");
    addLevels(again, given->levels);
    addAllowUnmatched(again, given->allowUnmatched);
    addAnswerOptions(again, given->answers);
    again.callback([given, &console] {
        if (given->answers.shift && given->levels.size() > 1)
            throw UserError("--shift is about one source, so it takes one level");
        forEachFile(given->levels, console,
                    [&](const std::string& path) { runReimport(path, *given, console); });
    });

    const auto levels = std::make_shared<std::vector<std::string>>();
    CLI::App& upgrade = *app.add_subcommand("upgrade", "Save levels in the current format");
    addLevels(upgrade, *levels);
    upgrade.callback([levels, &console] {
        forEachFile(*levels, console, [&](const std::string& path) { runUpgrade(path, console); });
    });
}

} // namespace waypaint::cli
