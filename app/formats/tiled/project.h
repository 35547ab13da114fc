#pragma once

#include "formats/io/json_in.h"
#include "formats/source_map.h"

#include <QJsonObject>

#include <map>

namespace waypaint {

/// What has a class and properties.
enum class TiledOwner : std::uint8_t { Layer, Tile, Object };

/// The classes and enums of a map's project. A map leaves out each property that has its class's
/// default, and may store an enum as a number, so its properties cannot be read without them.
class TiledProject {
public:
    /// A map does not name its project. It is the nearest .tiled-project, in the map's folder or above,
    /// that lies beside the map or lists a folder that holds it.
    explicit TiledProject(const QString& mapPath);

    /// The name, class and properties that `json` sets, laid over those that it inherits.
    Traits traitsOf(const JsonIn& json, TiledOwner owner, Traits inherited = {}) const;
    /// Adds the members of the class that nothing has set.
    Traits withDefaults(Traits traits, TiledOwner owner) const;

    const QStringList& files() const { return files_; }

private:
    void addProjectsIn(const QString& folder, const QString& mapPath);
    /// The enum of this name, or the class that may be used so; empty if there is none.
    QJsonObject typeNamed(const QString& name, const char* use) const;
    /// `property` has a "value", and may name its type. A class's members become "NAME.MEMBER".
    void flatten(const QString& name, const QJsonObject& property, SourceProperties& into, int depth) const;

    QString mapPath_;
    QStringList files_;
    std::multimap<QString, QJsonObject> types_;
};

} // namespace waypaint
