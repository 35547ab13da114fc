#pragma once

#include "formats/mapping/cover.h"
#include "formats/mapping/matches.h"
#include "level/parts.h"

#include <QHash>

namespace waypaint {

/// Makes markers, doors, zones, one-way cells, links and patrols of what rules take.
class ObjectBuilder {
public:
    /// The level's grid is in the map's pixels.
    ObjectBuilder(Level& level, const SourceMap& map, double cover);

    static bool handles(Role role) { return role >= Role::Marker; }

    /// Returns how many of the match's cells or objects lie outside the level.
    std::size_t add(const RuleMatch& match);
    /// Clears the walls from doorways, so the level must have them by now.
    void finish(QStringList& notes);

private:
    /// What becomes one object: a source's object, a tile, or several tiles.
    struct Piece {
        const Traits* traits;
        QString id;
        Claim claim = {};
        const SourceObject* object = nullptr;
    };

    std::vector<Piece> piecesOfTiles(const RuleMatch& match, std::size_t& outside) const;
    Claim claimOfObject(const RuleMatch& match, const SourceObject& object) const;
    Cell cellAt(QPointF position, int floor) const;

    void addMarker(const RuleMatch& match, const Piece& piece);
    void addDoor(const RuleMatch& match, const Piece& piece);
    void addZone(const RuleMatch& match, const Piece& piece);
    void addOneWay(const RuleMatch& match, const Piece& piece);
    void addLinks(const RuleMatch& match, const Piece& piece);
    void addPatrol(const RuleMatch& match, const Piece& piece);
    template <class Named>
    void append(std::vector<Named>& list, Named item, const RuleMatch& match, const Piece& piece);

    Level& level_;
    QString path_;
    double cover_;
    QHash<QString, Cell> places_; ///< Of the source's objects, by id.
    std::map<Role, NamePool> ids_;
    std::map<Role, std::size_t> unusable_; ///< How many pieces lack what the role needs.
};

} // namespace waypaint
