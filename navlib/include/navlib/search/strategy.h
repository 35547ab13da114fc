#pragma once

#include <cstdint>

namespace navlib {

/// The order in which a search takes nodes from its open set.
struct Strategy {
    enum class Kind : std::uint8_t {
        AStar,    ///< Lowest g + h; ties go to the lower h.
        Dijkstra, ///< Lowest g.
        Greedy,   ///< Lowest h.
        Weighted, ///< Lowest g + weight * h. The path costs at most `weight` times the optimum.
        Random,   ///< By chance. The same seed gives the same path.
    };

    Kind kind = Kind::AStar;
    double weight = 1; ///< 1 or more.
    std::uint64_t seed = 0;

    static constexpr Strategy dijkstra() { return {Kind::Dijkstra}; }
    static constexpr Strategy greedy() { return {Kind::Greedy}; }
    static constexpr Strategy weighted(double weight) { return {Kind::Weighted, weight}; }
    static constexpr Strategy random(std::uint64_t seed) { return {Kind::Random, 1, seed}; }

    /// Whether it finds the cheapest path, given a heuristic that never overestimates.
    constexpr bool isOptimal() const {
        return kind == Kind::AStar || kind == Kind::Dijkstra || (kind == Kind::Weighted && weight <= 1);
    }

    friend constexpr bool operator==(const Strategy&, const Strategy&) = default;
};

} // namespace navlib
