#pragma once

#include "formats/io/json_in.h"
#include "formats/source_map.h"

namespace waypaint {

// A reader leaves the layers' keys and the values' counts to `readSourceMap`.

SourceMap readMovingAi(const QString& path, const Mapping& mapping);
SourceMap readTable(const QString& path, const Mapping& mapping);
SourceMap readPicture(const QString& path, const Mapping& mapping);
SourceMap readLdtk(const QString& path, const Mapping& mapping);
SourceMap readTiledWorld(const QString& path, const Mapping& mapping);
/// A .json file may also be an LDtk project or a table.
SourceMap readTiledOrJson(const QString& path, const Mapping& mapping);

SourceMap readTiledMap(const JsonIn& json, bool groupsAreFloors);
SourceMap readJsonTable(const JsonIn& json, const Mapping& mapping);
bool isLdtkProject(const JsonIn& json);
SourceMap readLdtkProject(const JsonIn& project, const Mapping& mapping);

/// Checks a layer's size before its cells are made, and adds them to `total`, which has a limit too.
void reserveLayerCells(const QString& path, const navlib::Grid& grid, std::size_t& total);

/// Turns the raw numbers in `layer.cells` into indexes, and fills `layer.values` with
/// `describe(number)` for each distinct one. 0 is the empty cell.
void indexCells(SourceLayer& layer, const std::function<SourceValue(std::uint32_t)>& describe);

inline SourceValue valueWith(Traits traits, double number = NAN) {
    return {std::make_shared<const Traits>(std::move(traits)), number};
}

} // namespace waypaint
