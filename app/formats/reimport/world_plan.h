#pragma once

#include "formats/reimport/map_pairing.h"
#include "formats/reimport/merge_floors.h"
#include "formats/reimport/own_work.h"

namespace waypaint {

/// Where a level and its two imports lie among the cells in which they are merged.
struct MergeFrames {
    Rect own;
    Rect before;
    Rect after;

    bool isCropped() const { return own.united(before) != own; }
};

/// Decides where each cell of a level goes as the maps of its world are rearranged, and which work is
/// *stranded*: it has no single place to go. It changes no level.
class WorldPlan {
public:
    /// One floor of one map. A floor that was added in Waypaint has the maps of the nearest imported one.
    struct Piece {
        const MapFate* fate;
        Rect area;
        int floor;
        std::optional<Cell> by; ///< With its change of floor. Nothing if it is gone.
        Rect freshArea = {};
        Region work = {}; ///< What goes with it.

        bool moves() const { return by && *by != Cell{}; }
    };

    /// What becomes of one floor.
    struct Floor {
        Region outsideMaps = {}; ///< Before the change.
        Region covered = {};     ///< By maps, after it.
        /// Outside the maps, and a wall. Paint there has no effect, so it is not work that could be stranded.
        Region filler = {};
        Region paint = {};
        Region work = {};
        Region stranded = {};
        Region landed = {}; ///< Where work is after the change.
    };

    /// It refers to `pairing`. Throws `ShiftNeeded` for a map with work whose content may have moved.
    WorldPlan(const MapPairing& pairing, const FloorAlignment& floors, const MergeFrames& frames,
              const Level& ours, const std::vector<OwnWork>& work, const QString& path);

    const MergeFrames& frames() const { return frames_; }
    const std::vector<Piece>& pieces() const { return pieces_; }
    const std::vector<Floor>& floors() const { return floors_; }
    const Stranded& stranded() const { return stranded_; }
    /// The box round all work after the change.
    Rect workBounds() const;

    bool isStranded(Cell cell) const;
    Cell moved(Cell cell) const;
    /// These leave out what is stranded.
    std::optional<Edge> moved(Edge edge) const;
    Zone moved(Zone zone) const;

private:
    void addPieces(const MapPairing& pairing, const FloorAlignment& floors, const Level& ours);
    void addPiecesOfOwnFloors(const FloorAlignment& floors, const Level& ours);
    void sortWork(int index, const OwnWork& work);
    void placeWork(Piece& piece);
    void checkEdgesAndZones(const OwnWork& work);
    void strand(const Region& cells, int floor, const QString& cause);
    void report(Cell cell, const QString& cause);
    const Piece* pieceAt(Cell cell) const;
    Cell anchorOf(Edge edge) const;
    std::map<int, Region> partsByFloor(const Zone& zone) const;

    MergeFrames frames_;
    navlib::Lattice lattice_;
    std::vector<Piece> pieces_;
    std::vector<Floor> floors_;
    Stranded stranded_;
    QStringList reported_;
    Rect edgeBounds_;
};

} // namespace waypaint
