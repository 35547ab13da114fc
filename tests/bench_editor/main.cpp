// Times each feature of the real window.
#include "formats/level_file.h"
#include "jobs.h"
#include "made_levels.h"

#include <cstdio>

int main(int argc, char** argv) {
    using namespace waypaint;
    const QApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOption({"only", "Time only the jobs that match.", "REGEX"});
    parser.addPositionalArgument("levels", "Files, or made levels such as spiral/1024.", "[LEVEL...]");
    parser.process(application);
    QStringList levels = parser.positionalArguments();
    if (levels.isEmpty())
        levels = {"town/32",      "town/512",  "town/4096",  "open/1024",  "noise/1024", "spiral/1024",
                  "islands/1024", "warps/512", "warps/1024", "crowd/1024", "guards/1024"};

    const ScratchSettings settings;
    Stopwatch watch{QRegularExpression(parser.value("only"))};
    for (const QString& level : levels) {
        std::printf("\n%s\n", qPrintable(level));
        const bool isMade = QRegularExpression("^[a-z]+/[1-9][0-9]+$").match(level).hasMatch();
        const QString path = isMade ? ScratchSettings::file("made.waylevel") : level;
        if (isMade)
            saveLevel(makeNamedLevel(level), path);
        timeLevel(watch, path);
    }
}
