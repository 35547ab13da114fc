#pragma once

#include <navlib/navlib.h>

#include <string>
#include <vector>

namespace chase {

enum class Outcome : std::uint8_t { Playing, Escaped, Caught };

struct Hunter {
    char symbol = 'V';
    navlib::Cell cell;
    navlib::Query query;
    navlib::Path path = {};
    double effort = 0; ///< Saved up toward the cost of the next step.
};

/// Turn by turn: keep away from the hunters until the gate opens, then reach the exit.
class Game {
public:
    static constexpr int kGateTurn = 40;

    /// Throws `std::runtime_error` if the level lacks a part that the game needs.
    explicit Game(navlib::NavMap map);

    /// The player steps by this offset, if the level allows, and then the world has its turn.
    void play(navlib::Cell step);

    Outcome outcome() const { return outcome_; }
    std::string status() const;
    /// A character for each cell.
    std::vector<std::string> picture() const;

private:
    void moveSun();
    void hunt(Hunter& hunter);

    navlib::NavMap map_;
    navlib::Query walker_;
    int sunlight_;
    int gate_;
    navlib::Cell player_;
    navlib::Cell exit_;
    std::vector<Hunter> hunters_;
    int turn_ = 0;
    Outcome outcome_ = Outcome::Playing;
};

} // namespace chase
