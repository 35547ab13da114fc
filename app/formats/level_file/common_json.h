#pragma once

#include "formats/io/json_in.h"
#include "formats/io/json_out.h"
#include "formats/names.h"
#include "level/level.h"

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

JsonOut viewJson(const LayerView& view);
LayerView readView(const JsonIn& json);

template <class Enum, std::size_t Count>
Enum readEnum(const JsonIn& json, const EnumNames<Enum, Count>& names) {
    const auto value = names.find(json.text());
    if (!value)
        json.fail("must be one of " + QString::fromStdString(names.joined()));
    return *value;
}

/// The index of the part with this id. `where` and `kind` are for the error.
template <class Named>
int requireId(const std::vector<Named>& items, const Id& id, const JsonIn& where, const char* kind) {
    const int index = indexOfId(items, id);
    if (index < 0) {
        where.fail(QString("there is no %1 '%2'; if a merged branch deleted it, put it back")
                       .arg(kind, QString::fromStdString(id)));
    }
    return index;
}

template <class Named> const Id& idAt(const std::vector<Named>& items, int index) {
    return idOf(items.at(static_cast<std::size_t>(index)));
}

} // namespace waypaint
