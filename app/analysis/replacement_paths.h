#pragma once

#include "analysis/analysis_context.h"
#include "analysis/sweep.h"
#include "level/directions.h"

#include <array>
#include <limits>
#include <memory>
#include <queue>
#include <unordered_map>

namespace waypaint {

/// What a wall on each cell along a cheapest path would add to its cost, in about one search for all of them.
/// It leaves turn costs out, as a field does.
///
/// The search measures each move by what it loses against a field towards the goals, so that it may stop at
/// the first cell whose way in that field clears the wall. It takes the walls in the path's order, and keeps
/// what it has found with moves that none of the walls still to come can stop.
class ReplacementPaths {
public:
    ReplacementPaths(const AnalysisContext& context, navlib::Query& query, int profile,
                     std::span<const Cell> goals);

    /// A cheapest path with a waypoint for each cell. Empty if there is none.
    std::vector<navlib::Waypoint> pathFrom(Cell start) const;
    double costFrom(Cell start) const { return field_.costAt(start); }
    /// `walls` are among the `NeededCells::along` that path, in that order.
    void begin(Cell start, std::span<const Cell> walls);
    /// For the next of the walls alone. Infinite if it leaves no path.
    double nextExtraCost();
    std::uint64_t expansions() const { return expansions_; }

private:
    static constexpr int kTileSide = 8;
    static constexpr int kNoWall = std::numeric_limits<int>::max();
    static constexpr float kUnreached = std::numeric_limits<float>::infinity();

    struct Node {
        float cost = 0;
        navlib::DirectionMask moves = 0;
        int wall = -1;      ///< Its number, if it is one of the walls.
        int firstWall = -1; ///< The first that could stop its way in the field. -1 until that is known.
        float keptLoss = kUnreached;
        float trialLoss = kUnreached;
        int trialWall = -1; ///< The one wall for which `trialLoss` holds.
    };
    using Tile = std::array<Node, std::size_t{kTileSide} * kTileSide>;

    struct Move {
        Cell from;
        Cell to;
        std::optional<navlib::Direction> direction; ///< None for a link.
        float loss = 0;                             ///< From the start to its end.
    };
    struct WallRange {
        int first = kNoWall;
        int last = -1;
    };
    struct OpenCell {
        float loss;
        float costLeft;
        Cell cell;
        bool operator<(const OpenCell& other) const {
            return std::tie(loss, costLeft) > std::tie(other.loss, other.costLeft);
        }
    };

    Node& nodeAt(Cell cell);
    std::unique_ptr<Tile> readTile(Cell cell);
    /// Of those that could stop it.
    WallRange wallsAt(const Move& move);
    int firstWallFrom(Cell cell);
    bool isStopped(const Move& move);
    void expand(const OpenCell& open, bool isKept);
    void offerKept(const Move& move);
    void offerTrial(const Move& move);

    const AnalysisContext& context_;
    navlib::Query& query_;
    const Profile& profile_;
    navlib::Lattice lattice_;
    Directions directions_;
    NeededCells needs_;
    navlib::Field field_;
    std::unordered_multimap<Cell, std::pair<Cell, double>> links_; ///< By start: the end and the cost.
    navlib::Grid tileGrid_;
    std::vector<std::unique_ptr<Tile>> tiles_; ///< Null where the search has not been.
    std::vector<Cell> walls_;
    int wall_ = -1;                       ///< The one in question.
    float tolerance_ = 0;                 ///< A smaller loss is the field's rounding.
    std::priority_queue<OpenCell> kept_;  ///< Reached whichever of the walls to come is built.
    std::priority_queue<OpenCell> trial_; ///< Reached past the wall in question.
    std::vector<Move> held_;              ///< From kept cells, until the walls that could stop them are past.
    std::uint64_t expansions_ = 0;
};

} // namespace waypaint
