#pragma once

#include "level/parts.h"
#include "level/user_error.h"

#include <QObject>

namespace waypaint {

/// Adds the item under a name of its own, and returns its index.
template <class Named> int appendObject(std::vector<Named>& items, Named item, const QString& name) {
    if (countOf(items) >= navlib::kMaxObjects)
        throw UserError(
            QObject::tr("A level can have at most %1 of these.").arg(navlib::kMaxObjects).toStdString());
    item.name = unusedName(items, name.toStdString());
    item.id = newId();
    items.push_back(std::move(item));
    return countOf(items) - 1;
}

} // namespace waypaint
