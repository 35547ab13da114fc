#include "cli/command.h"
#include "cli/mapping_options.h"
#include "formats/io/files.h"
#include "formats/level_file.h"
#include "formats/reimport.h"
#include "pipeline/export_nav.h"

#include <QDir>
#include <QFile>

#include <map>

namespace waypaint::cli {
namespace {

struct BakeCommandOptions {
    std::vector<std::string> levels;
    std::string output;
    std::string depfile;
    bool reimport = false;
    bool allowUnmatched = false;
};

bool endsLikeFolder(const QString& path) { return QDir::fromNativeSeparators(path).endsWith('/'); }

QString navPathFor(const BakeCommandOptions& options, const std::string& level) {
    QString output = qt(options.output);
    const bool isFolder = output.isEmpty() || endsLikeFolder(output) || QFileInfo(output).isDir();
    if (!isFolder && options.levels.size() == 1)
        return output;
    if (!isFolder && suffixOf(output) == "nav")
        failIn(output, "with several levels, the output must be a folder");
    const QFileInfo file(qt(level));
    return (output.isEmpty() ? file.dir() : QDir(output)).filePath(file.completeBaseName() + ".nav");
}

/// Other tools name their files .nav too. Ours have an identifier after their size and their root's offset.
bool holdsOtherThanNav(const QString& path) {
    QFile file(path);
    return file.size() > 0 && file.open(QIODevice::ReadOnly) && !file.read(12).endsWith("WNAV");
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
    checkOutput(qt(options.depfile), options.levels, {"d", "txt"});
    std::map<QString, std::string> levelOfNav;
    for (const std::string& level : options.levels) {
        const QString nav = navPathFor(options, level);
        checkOutput(nav, options.levels, {"nav"});
        if (nav != qt(options.output) && holdsOtherThanNav(nav))
            refuseUnnamed(nav);
        if (const auto [other, added] = levelOfNav.try_emplace(nav, level); !added && other->second != level)
            failIn(nav, "both " + qt(other->second) + " and " + qt(level) + " would be baked to it");
    }
    if (options.levels.size() > 1 || endsLikeFolder(qt(options.output)))
        QDir().mkpath(QFileInfo(levelOfNav.begin()->first).path());
    QString rules;
    forEachFile(options.levels, console, [&](const std::string& level) {
        const QString nav = navPathFor(options, level);
        Imported input{loadLevel(qt(level))};
        if (options.allowUnmatched && input.level.source)
            allowUnmatched(input.level.source->path, input.level.source->mapping);
        if (options.reimport && input.level.source)
            input = reimportLevel(input.level);
        console.print(input.notes);
        for (const QString& output : {nav, qt(options.depfile)})
            refuseToReplace(output, input.level);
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
    addLevels(command, options->levels);
    command
        .add_option("-o,--output", options->output, "The .nav file, or a folder for them [beside each level]")
        ->type_name("PATH");
    command.add_flag("--reimport", options->reimport,
                     "Bake from each source's present state; no level is changed");
    addAllowUnmatched(command, options->allowUnmatched);
    command.add_option("--depfile", options->depfile, "List the files that were read, for a build tool")
        ->type_name("FILE");
    command.callback([options, &console] { runBake(*options, console); });
}

} // namespace waypaint::cli
