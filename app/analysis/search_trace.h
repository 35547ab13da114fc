#pragma once

#include "analysis/analysis_context.h"

#include <QString>

namespace waypaint {

enum class CellState : std::uint8_t { Unreached, Open, Closed };

/// All that navlib's search did for one route, to be read at any step. Step n is the moment after event n.
/// With a turn cost the search holds a cell once for each heading; the trace keeps the cheapest of them.
class SearchTrace {
public:
    /// A search that goes on for longer is cut off here. An event takes 24 bytes.
    static constexpr int kMostSteps = 8'000'000;

    /// Most events are rejections, so a long search records them only this far.
    static constexpr int kMostStepsWithRejections = 100'000;

    struct Event {
        /// `Rejected` changes nothing: its parent and its g are those that the cell turned down.
        enum class Kind : std::uint8_t { Reached, Improved, Reopened, Taken, Rejected };

        Kind kind;
        Cell cell;
        Cell parent; ///< The start is its own.
        double g;
        double h;
    };

    /// A route from a tag is traced from the marker that it starts at. Throws a `UserError` for a route that
    /// cannot be asked.
    SearchTrace(AnalysisContext& context, Route route, navlib::Strategy strategy, int mostSteps = kMostSteps);

    const RouteResult& result() const { return result_; }
    bool isCutOff() const { return cutOff_; }
    int stepCount() const { return countOf(events_); }
    /// A step past the end stands for the last, here and below.
    Event event(int step) const;
    int expansionsAt(int step) const;
    /// The step at which a cell is next taken from the open set, going forward or back.
    int nextExpansion(int step, bool forward) const;

    const navlib::Grid& grid() const { return grid_; }
    /// Covers every cell that was reached on the floor.
    Rect bounds(int floor) const {
        return floor >= 0 && floor < countOf(floors_) ? itemAt(floors_, floor).bounds : Rect();
    }
    CellState stateAt(Cell cell, int step) const {
        if (!bounds(cell.floor).contains(cell))
            return CellState::Unreached;
        const History& history = histories_[placeOf(cell)];
        if (step < history.reached)
            return CellState::Unreached;
        if (step < history.taken)
            return CellState::Open;
        const bool closed = history.taken == history.last || latest(cell, step)->kind == Event::Kind::Taken;
        return closed ? CellState::Closed : CellState::Open;
    }
    /// The cell's latest event up to that step, rejections aside.
    std::optional<Event> latest(Cell cell, int step) const;
    /// From the start to the cell, by the parents at that step.
    std::vector<Cell> wayTo(Cell cell, int step) const;

    /// The rows of a table: the cells in the order in which they were reached or, if they have letters, all.
    int rowCount() const;
    Cell cellOfRow(int row) const;
    /// -1 if it has none.
    int rowOf(Cell cell) const;

    /// In a level of up to 26 cells a letter, row by row, as in a textbook. Otherwise "x,y".
    QString nameOf(Cell cell) const;
    bool hasLetters() const { return grid_.cellCount() <= 26; }
    /// "C: reached through F, g = 28"
    QString describe(int step) const;
    /// How the strategy chooses the next cell, in a sentence or two.
    QString rule() const;

private:
    class Recorder;
    static constexpr int kNever = std::numeric_limits<int>::max();

    struct Packed {
        std::int16_t x, y, parentX, parentY;
        float g, h;
        int before; ///< The cell's event before this one, or -1.
        Event::Kind kind;
        std::uint8_t floor, parentFloor;

        Cell cell() const { return {x, y, floor}; }
    };
    struct FloorSearched {
        Rect bounds;
        std::size_t firstHistory = 0;
    };
    struct History {
        int reached = kNever;
        int taken = kNever;
        int last = -1;
    };

    std::size_t placeOf(Cell cell) const {
        const auto& [area, first] = itemAt(floors_, cell.floor);
        return first + navlib::Grid{area.width, area.height}.indexOf({cell.x - area.x, cell.y - area.y});
    }
    void index(const AnalysisContext& context);
    QString describeTaking(const Event& event) const;

    navlib::Grid grid_;
    navlib::Strategy strategy_;
    RouteResult result_;
    bool cutOff_ = false;
    std::vector<Packed> events_;
    std::vector<FloorSearched> floors_;
    std::vector<History> histories_; ///< For each cell of each floor's bounds.
    std::vector<int> reachings_;     ///< The steps that reach a new cell.
    std::vector<int> expansions_;    ///< The steps that take a cell.
};

/// A g, h or f, as short as a cell needs it.
QString scoreText(double value);

} // namespace waypaint
