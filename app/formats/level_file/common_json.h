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

/// Adds the key "view", unless the view is the default one.
void addView(JsonOut& json, const LayerView& view, std::string_view key = "view");
LayerView readView(const JsonIn& json);

template <class Enum, std::size_t Count>
Enum readEnum(const JsonIn& json, const EnumNames<Enum, Count>& names) {
    const auto value = names.find(json.text());
    if (!value)
        json.fail("must be one of " + QString::fromStdString(names.joined()));
    return *value;
}

/// The index of the item with this name. `where` and `kind` are for the error.
template <class Named>
int indexNamed(const std::vector<Named>& items, const std::string& name, const JsonIn& where,
               const char* kind) {
    const int index = navlib::indexOfName(items, name);
    if (index < 0)
        where.fail(QString("there is no %1 named '%2'").arg(kind, QString::fromStdString(name)));
    return index;
}

template <class Named> const std::string& nameAt(const std::vector<Named>& items, int index) {
    return items.at(static_cast<std::size_t>(index)).name;
}

} // namespace waypaint
