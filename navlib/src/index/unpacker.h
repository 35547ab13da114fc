#pragma once

#include "index/entry_cache.h"
#include "index/subdomain_search.h"

namespace navlib::detail {

/// Turns a chain of table entries into turning points, and sums their cost in doubles.
class Unpacker {
public:
    /// The way between two slots of a separator's front, as its tables give it. One of them is an own cell's.
    struct Entry {
        const Subdomain* domain;
        std::uint32_t from;
        std::uint32_t to;
    };

    /// Empties `points`, which the other calls fill. The arguments outlive them.
    void begin(const Index& index, SubdomainSearch& search, std::vector<Waypoint>& points);
    /// Starts fetching what adding the entry will read.
    void prefetch(const Entry& entry) const;

    // Each of these adds a way that starts where the last one ended.
    void addEntry(const Entry& entry);
    /// Between one of a leaf's own cells and a slot on its boundary. Backward, it leads to the cell.
    void addLeafWay(const Subdomain& leaf, std::size_t own, std::size_t slot, Way way);
    /// Through a subdomain whose tables do not hold it.
    void addSearch(const Subdomain& domain, CellKey from, CellKey to);

    /// The cost so far. Add at least one way first.
    double cost() const { return pieces_.back().cost; }

private:
    /// The points of one way, with both of its ends. They last until the next piece's begin.
    struct Piece {
        std::size_t begin;
        double cost;
    };

    struct Task {
        Entry entry;
        bool isReversed; ///< The way is wanted from `to` to `from`.
        bool isSplit;    ///< Its halves are the last two pieces by now.
    };

    static Task taskFor(const Entry& entry);
    /// Adds the task's piece, or else the tasks that will make it.
    void start(const Task& task);
    /// True if it added a piece. If not, it gives the entry's halves.
    bool followVias(Entry entry, std::array<Entry, 2>& halves);
    void reverseIfNeeded(const Task& task);

    // Each of these adds a piece.
    bool takeEvenWay(const Entry& entry);
    void takeEdge(CellKey from, CellKey to);
    void takeLeafWay(const Subdomain& leaf, std::size_t first, std::size_t own, std::size_t slot, Way way);
    void takeSearch(const Subdomain& domain, CellKey from, CellKey to);
    /// Makes a piece of the points from `begin` on, which are one move or link apart.
    void takePoints(std::size_t begin);
    /// Makes one piece of the last two, if there are two.
    void join();

    const Index* index_ = nullptr;
    SubdomainSearch* search_ = nullptr;
    std::vector<Waypoint>* points_ = nullptr;
    std::vector<Piece> pieces_;
    std::vector<Task> tasks_; ///< Vias can nest thousands deep, which is too much for a game's stack.
    EntryCache cache_;
};

} // namespace navlib::detail
