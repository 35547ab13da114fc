// Reads its input as the format that WAYPAINT_FUZZ_SUFFIX names. The reader must refuse it with a
// `UserError`, or give a level that saves and loads again unchanged, bakes, and follows its source.
#include "formats/level_file.h"
#include "formats/mapping/guess.h"
#include "formats/reimport.h"
#include "formats/scenario.h"
#include "fuzz/json_mutator.h"
#include "fuzz/require.h"
#include "pipeline/route_query.h"
#include "pipeline/to_world.h"

#include <QDir>
#include <QTemporaryDir>

#include <cstring>

namespace {

using namespace waypaint;

/// It lies among copies of the seeds, since worlds and linked levels name other files.
QString makeInputPath() {
    static const QTemporaryDir folder;
    for (const char* seeds : {"fuzz/seeds", "fixtures/v2"}) {
        for (const QFileInfo& seed :
             QDir(WAYPAINT_SOURCE_DIR "/tests/" + QString(seeds)).entryInfoList(QDir::Files))
            REQUIRE(QFile::copy(seed.filePath(), folder.filePath(seed.fileName())));
    }
    return folder.filePath("input." + qEnvironmentVariable("WAYPAINT_FUZZ_SUFFIX"));
}

/// The bits of `choices` stand for the user's.
std::optional<Level> read(const QString& path, std::size_t choices) {
    if (path.endsWith(".waylevel"))
        return loadLevel(path);
    if (path.endsWith(".scen")) {
        readScenario(path, {64, 48});
        return std::nullopt;
    }
    const bool isTable = path.endsWith(".csv") || path.endsWith(".txt") || path.endsWith(".map");
    if (isTable && (choices & 1) != 0)
        return importLevel(path, (choices & 2) != 0 ? Mapping{{{"*", Role::CellCost}}} : Mapping()).level;
    const QStringList levels = listSourceLevels(path);
    Mapping mapping{.level = levels.value((choices & 1) != 0 ? 0 : levels.size() - 1).toStdString(),
                    .floors = (choices & 2) != 0,
                    .yUp = (choices & 4) != 0};
    const SourceMap map = readSourceMap(path, mapping);
    mapping.rules = guessRules(map);
    return importLevel(map, mapping).level;
}

std::optional<Level> unlessRefused(const auto& make) {
    try {
        return make();
    } catch (const UserError&) {
        return std::nullopt;
    }
}

/// Others are valid, and would only slow the fuzzer down.
bool isSmall(const Level& level) {
    return level.grid.cellCount() < 20000 && (!level.source || isSmall(*level.source->imported));
}

/// Gives it as it loads again.
Level saveAndBake(const Level& level, const QString& path) {
    const QByteArray saved = encodeLevel(level, path);
    Level loaded = decodeLevel(saved, path);
    REQUIRE(encodeLevel(loaded, path) == saved);
    const navlib::NavMap map = bakeUnindexed(level);
    RouteQuery query(map);
    for (const Route& route : level.routes)
        REQUIRE(query.run(level, route));
    return loaded;
}

void reimport(const Level& level, const QString& path) {
    const auto merged = unlessRefused([&] { return reimportLevel(level, {.discardStranded = true}).level; });
    if (merged && isSmall(*merged))
        REQUIRE(sourceProblem(*saveAndBake(*merged, path).source).isEmpty());
}

/// Takes the input for a later state of the world that a fixture follows.
void rearrangeFixture(const QString& path) {
    static const Level linked = [&] {
        Level level = loadLevel(
            QFileInfo(path).dir().filePath(path.endsWith(".world") ? "town.waylevel" : "tower.waylevel"));
        level.source->path = path.toStdString();
        if (path.endsWith(".ldtk"))
            level.source->mapping = {.rules = level.source->mapping.rules, .level = "*", .yUp = true};
        level.walls.fill({0, 1, 3, 1}, 1);
        return level;
    }();
    reimport(linked, path);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const QString path = makeInputPath();
    QFile::remove(path); // Some file systems flush a file that is overwritten.
    QFile file(path);
    REQUIRE(file.open(QIODevice::WriteOnly));
    REQUIRE(file.write(reinterpret_cast<const char*>(data), static_cast<qint64>(size)) >= 0);
    file.close();
    const std::optional<Level> level = unlessRefused([&] { return read(path, size); });
    if (!level)
        return 0;
    if (!isSmall(*level))
        return -1;
    const Level loaded = saveAndBake(*level, path);
    // The rest is slow, so only some inputs go on.
    if (loaded.source && (size & 24) == 0)
        reimport(loaded, path);
    if ((path.endsWith(".world") || path.endsWith(".ldtk")) && (size & 8) != 0)
        rearrangeFixture(path);
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    const QJsonDocument json =
        QJsonDocument::fromJson({reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)});
    if (!json.isObject() || seed % 8 == 0)
        return LLVMFuzzerMutate(data, size, maxSize);
    const QByteArray bytes =
        QJsonDocument(testing::JsonMutator(seed).mutated(json.object())).toJson(QJsonDocument::Compact);
    size = std::min(maxSize, static_cast<std::size_t>(bytes.size()));
    std::memcpy(data, bytes.data(), size);
    return size;
}
