#pragma once

#include "formats/io/json_in.h"
#include "formats/io/json_out.h"
#include "formats/names.h"
#include "level/level.h"

#include <QObject>

namespace waypaint {

Colour readColour(const JsonIn& json);

/// A number, or "impassable".
JsonOut costJson(double cost);
double readCost(const JsonIn& json);

/// Another file's name, relative to the level at `levelPath`.
JsonOut pathJson(const std::string& path, const QString& levelPath);
std::string readPath(const JsonIn& json);

JsonOut propertiesJson(const Properties& properties);
/// [x, y, length] for each of its spans.
JsonOut runsJson(const Region& region);

/// The floor that a cell or a row is on unless it names another.
inline constexpr std::string_view kFirstFloorId = "0";

/// A cell as [x, y] or [x, y, the id of its floor], so that it stays the same when floors are moved.
JsonOut placeJson(Cell cell, const Level& level);
Cell readPlace(const JsonIn& json, const Level& level);
/// The number of the floor with this id. `where` is for the error.
int requireFloor(const Level& level, const Id& id, const JsonIn& where);

/// Adds or reads an object's "vision". Its layer is written and read as it stands.
void addVision(JsonOut& json, const std::optional<Vision>& vision);
std::optional<Vision> readVision(const JsonIn& object);

JsonOut viewJson(const LayerView& view);
LayerView readView(const JsonIn& json);

template <class Enum, std::size_t Count>
Enum readEnum(const JsonIn& json, const EnumNames<Enum, Count>& names) {
    const auto value = names.find(json.text());
    if (!value)
        json.fail(QObject::tr("must be one of %1").arg(QString::fromStdString(names.joined())));
    return *value;
}

[[noreturn]] void refuseMissingId(const JsonIn& where, const char* kind, const Id& id);

/// The index of the part with this id. `where` and `kind` are for the error.
template <class Named>
int requireId(const std::vector<Named>& items, const Id& id, const JsonIn& where, const char* kind) {
    const int index = indexOfId(items, id);
    if (index < 0)
        refuseMissingId(where, kind, id);
    return index;
}

template <class Named> const Id& idAt(const std::vector<Named>& items, int index) {
    return idOf(items.at(static_cast<std::size_t>(index)));
}

} // namespace waypaint
