#pragma once

#include "level/colour.h"
#include "level/source.h"

#include <QString>

namespace waypaint {

/// What the name of a layer, class, property or value suggests, as a rule with no selection.
/// `Role::Ignore` means that it is of no concern to a walker, as a wall's shadow is.
std::optional<MappingRule> guessFromName(const QString& name);

/// What objects with this name, or with a property of this name, would be other than markers.
std::optional<Role> objectRoleFromName(const QString& name);

/// The usual colour of a terrain with this name: blue for "Deep sea".
std::optional<Colour> colourFromName(const QString& name);

/// Whether a property of this name says what a thing is, as "terrain" does and "destination" does not.
bool namesAKind(const QString& property);

/// Whether the whole name is that of a storey: "Floor 2" or "Upstairs", but not "Floor".
bool namesAFloor(const QString& name);

/// Whether it is that of one under the ground: "Basement" or "Floor -1".
bool namesACellar(const QString& name);

/// "ge_collideUp2" gives "ge collide up".
QString wordsOf(QString name);

bool namesCollision(const QString& name);
bool namesAnEvent(const QString& name);
/// Whether the name is that of a start or a goal.
bool namesAnEnd(const QString& name);

/// Whether the name is that of an event, of something only to be seen or heard, or of a stretch of the map.
bool namesNoPlace(const QString& name);

} // namespace waypaint
