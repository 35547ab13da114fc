#include "cli/command.h"
#include "formats/io/files.h"
#include "formats/level_file.h"
#include "formats/reimport.h"
#include "pipeline/export_level.h"
#include "pipeline/export_nav.h"

#include <QDir>

#include <map>

namespace waypaint::cli {
namespace {

struct BakeCommandOptions {
    std::vector<std::string> levels;
    std::string output;
    std::string depfile;
    bool reimport = false;
};

QString navPathFor(const BakeCommandOptions& options, const std::string& level) {
    QString output = qt(options.output);
    const bool isFolder = output.isEmpty() || output.endsWith('/') || QFileInfo(output).isDir();
    if (!isFolder && options.levels.size() == 1)
        return output;
    if (!isFolder && suffixOf(output) == "nav")
        failIn(output, "with several levels, the output must be a folder");
    const QFileInfo file(qt(level));
    return (output.isEmpty() ? file.dir() : QDir(output)).filePath(file.completeBaseName() + ".nav");
}

/// A rule in Make's syntax, which Ninja reads too.
QString dependencyRule(const QString& target, const QStringList& inputs) {
    const auto escaped = [](const QString& path) {
        return absolutePath(path).replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
    };
    QString rule = escaped(target) + ':';
    for (const QString& input : inputs)
        rule += ' ' + escaped(input);
    return rule + '\n';
}

void runBake(const BakeCommandOptions& options, Console& console) {
    refuseAsReport(options.depfile, options.levels);
    std::map<QString, std::string> levelOfNav;
    for (const std::string& level : options.levels) {
        const QString nav = navPathFor(options, level);
        refuseToOverwrite(level, nav.toStdString());

        refuseOtherKinds(nav, "nav");
        if (const auto [other, added] = levelOfNav.try_emplace(nav, level); !added && other->second != level)
            failIn(nav, "both " + qt(other->second) + " and " + qt(level) + " would be baked to it");
    }
    if (options.levels.size() > 1 || options.output.ends_with('/'))
        QDir().mkpath(QFileInfo(levelOfNav.begin()->first).path());
    QString rules;
    forEachFile(options.levels, console, [&](const std::string& level) {
        const QString nav = navPathFor(options, level);
        Imported input{loadLevel(qt(level))};
        if (options.reimport && input.level.source)
            input = reimportLevel(input.level);
        console.print(input.notes);
        refuseToReplaceInputs(input.level, qt(options.depfile));
        exportNav(std::move(input.level), nav);
        rules += dependencyRule(nav, input.files << qt(level));
        console.out << "Wrote " << nav << " (" << QFileInfo(nav).size() << " bytes).\n";
    });
    // After a failure, the old list is what makes the next build try again.
    if (!options.depfile.empty() && console.status == 0)
        writeFile(qt(options.depfile), rules.toUtf8());
}

} // namespace

void addBake(CLI::App& app, Console& console) {
    const auto options = std::make_shared<BakeCommandOptions>();
    CLI::App& command = *app.add_subcommand("bake", "Write the .nav files that a game loads");
    command.add_option("LEVEL", options->levels, "One level or many")->required();
    command
        .add_option("-o,--output", options->output, "The .nav file, or a folder for them [beside each level]")
        ->type_name("PATH");
    command.add_flag("--reimport", options->reimport,
                     "Bake from each source's present state; no level is changed");
    command.add_option("--depfile", options->depfile, "List the files that were read, for a build tool")
        ->type_name("FILE");
    command.callback([options, &console] { runBake(*options, console); });
}

} // namespace waypaint::cli
