#pragma once

#include "crowd/traffic.h"

#include <span>

namespace navlib::detail {

struct CrowdState;

/// The cost to go from each cell of a small box to one cell of a route.
struct Window {
    static constexpr int kCapacity = 400;

    Rect box = {}; ///< Its outermost cells are a rim that has no costs. Empty if there is no window.
    std::array<float, kCapacity> costs{};

    /// The cell must be in the box.
    int placeOf(Cell cell) const { return (cell.y - box.y) * box.width + cell.x - box.x; }
    int strideOf(unsigned direction) const { return kSteps[direction].y * box.width + kSteps[direction].x; }
    float costAt(Cell cell) const { return box.contains(cell) ? costs[placeOf(cell)] : kInfinity; }
};

/// An agent's route, and the ground beside the part just ahead. An agent that nobody hinders walks the route
/// itself. Any other opens the window, which tells it how good each cell round it is.
class Corridor {
public:
    /// A longer route is cut short, and found again before it runs out.
    static constexpr int kCapacity = 384;

    /// The first step only names the cell where the route starts.
    void assign(std::span<const Step> steps, Traffic& traffic);
    void clear(Traffic& traffic) { assign({}, traffic); }
    /// Adds the tolls of the part ahead, or with a `sign` of -1 takes them back.
    void count(Traffic& traffic, int sign) const;

    bool empty() const { return size_ == 0; }
    /// From the cell that the agent has come to, or come level with.
    std::span<const Step> ahead() const { return std::span(steps_).subspan(cursor_, size_ - cursor_); }
    bool passes(CellId id) const { return !empty() && steps_[cursor_].to == id; }
    /// Notes where the agent stands. True if it has come farther along than ever.
    bool advance(const Layout& layout, CellId id, Traffic& traffic);

    /// Starts fetching into the cache what a tick reads for an agent on this cell.
    void prefetchAround(Cell cell) const;

    const Window& window() const { return window_; }
    bool isOpen() const { return !window_.box.empty(); }
    /// Whether the window is open and leads far enough from here.
    bool serves(Cell cell) const;
    /// Opens the window anew. False if it shows no way on from the agent's cell.
    bool open(const CrowdState& crowd, const Agent& agent);
    /// Has the window opened anew when there is time.
    void outdate() { isOutdated_ = true; }
    void close() { window_.box = {}; }
    /// The part of the route past the window, from the cell to which that leads.
    std::span<const Step> beyond() const { return std::span(steps_).subspan(exit_, size_ - exit_); }

private:
    void countSteps(Traffic& traffic, int first, int last, int sign) const;
    void fill(const CrowdState& crowd, const Agent& agent);

    int size_ = 0;
    int cursor_ = 0;
    int exit_ = 0;          ///< The window's costs lead to this step's cell.
    bool exitIsEnd_ = true; ///< The route ends there, or goes on by a link.
    bool isOutdated_ = false;
    Window window_;
    std::array<Step, kCapacity> steps_{};
};

} // namespace navlib::detail
