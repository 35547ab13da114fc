// Reads its input as the format that WAYPAINT_FUZZ_SUFFIX names. The reader must refuse it with a
// `UserError`, or give a level that saves and loads again unchanged.
#include "formats/import.h"
#include "formats/level_file.h"
#include "formats/mapping/guess.h"
#include "formats/scenario.h"

#include <QFile>
#include <QTemporaryDir>

namespace {

using namespace waypaint;

std::optional<Level> read(const QString& path, bool asCosts) {
    if (path.endsWith(".waylevel"))
        return loadLevel(path);
    if (path.endsWith(".scen")) {
        readScenario(path, {64, 48});
        return std::nullopt;
    }
    if (path.endsWith(".csv") || path.endsWith(".txt") || path.endsWith(".map"))
        return importLevel(path, asCosts ? Mapping{{{"*", Role::CellCost}}} : Mapping()).level;
    const SourceMap map = readSourceMap(path, {.level = listSourceLevels(path).value(0).toStdString()});
    return importLevel(map, {guessRules(map)}).level;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const QTemporaryDir folder;
    static const QString path = folder.filePath("input." + qEnvironmentVariable("WAYPAINT_FUZZ_SUFFIX"));
    QFile::remove(path); // Some file systems flush a file that is overwritten.
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(reinterpret_cast<const char*>(data), static_cast<qint64>(size)) < 0)
        std::abort();
    file.close();
    std::optional<Level> level;
    try {
        level = read(path, size % 2 == 1);
    } catch (const UserError&) {
        return 0;
    }
    if (level && level->grid.cellCount() < 100000) {
        const QByteArray saved = encodeLevel(*level, path);
        if (encodeLevel(decodeLevel(saved, path), path) != saved)
            std::abort();
    }
    return 0;
}
