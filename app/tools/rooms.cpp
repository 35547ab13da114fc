#include "tools/rooms.h"

#include "level/parts.h"
#include "level/thin_walls.h"

#include <set>

namespace waypaint {
namespace {

constexpr int kRoomReach = 64;

/// Splits the open cells of a block into rooms by a morphological opening: the cells that are clear of all
/// walls form cores, and each core grows back to the walls. A gap too narrow to hold a core parts two rooms.
class RoomFinder {
public:
    RoomFinder(const Level& level, Cell seed)
        : lattice_(level.lattice()),
          window_(Rect::of(seed).grown(kRoomReach).intersected(level.grid.bounds())),
          seed_(seed),
          solid_(level.walls.read(window_, seed.floor)),
          barred_(solid_.size()),
          moves_(solid_.size()) {
        for (const Edge edge : thinWallsIn(level, window_, seed.floor))
            bar(edge);
        for (const Door& door : level.doors) {
            for (const Cell cell : door.cells) {
                if (holds(cell))
                    solid_[indexOf(cell)] = kDoor;
            }
            for (const Edge edge : door.edges)
                bar(edge);
        }
        for (std::size_t index = 0; index < solid_.size(); ++index)
            moves_[index] = solid_[index] == 0 ? movesFrom(cellOf(index)) : 0;
    }

    Room find() {
        if (solid_[indexOf(seed_)] != 0)
            return {};
        Room room = findWith(1);
        if (!isInside(room, window_)) {
            if (Room tighter = findWith(2); isInside(tighter, window_))
                room = std::move(tighter);
        }
        return isInside(room, Rect::of(seed_).grown(kRoomReach)) ? room : Room();
    }

private:
    static constexpr std::uint8_t kDoor = 2;
    static constexpr int kNoRoom = -1;
    using Cells = std::vector<std::size_t>;

    static bool isInside(const Room& room, Rect area) {
        return area.grown(-1).intersected(room.cells.bounds()) == room.cells.bounds();
    }

    bool holds(Cell cell) const { return cell.floor == seed_.floor && window_.contains(cell); }
    std::size_t indexOf(Cell cell) const {
        const int index = (cell.y - window_.y) * window_.width + cell.x - window_.x;
        return static_cast<std::size_t>(index);
    }
    Cell cellOf(std::size_t index) const {
        const auto place = static_cast<int>(index);
        return {window_.x + place % window_.width, window_.y + place / window_.width, seed_.floor};
    }

    void bar(Edge edge) {
        for (const Edge name : {edge, lattice_.flipped(edge)}) {
            if (holds(name.cell))
                barred_[indexOf(name.cell)] |= navlib::maskOf(name.side);
        }
    }

    navlib::DirectionMask movesFrom(Cell cell) const {
        const auto fits = [&](Cell other) { return holds(other) && solid_[indexOf(other)] == 0; };
        const auto isBarred = [&](Edge edge) {
            return (barred_[indexOf(edge.cell)] & navlib::maskOf(edge.side)) != 0;
        };
        navlib::DirectionMask moves = 0;
        for (int way = 0; way < navlib::kDirectionCount; ++way) {
            const auto direction = static_cast<navlib::Direction>(way);
            if (lattice_.has(direction) &&
                lattice_.canMove(cell, direction, navlib::Corners::Never, fits, isBarred))
                moves |= navlib::maskOf(direction);
        }
        return moves;
    }

    template <class Visit>
    void forEachNeighbour(std::size_t index, navlib::DirectionMask ways, const Visit& visit) const {
        const Cell cell = cellOf(index);
        for (int way = 0; way < navlib::kDirectionCount; ++way) {
            if ((ways >> way & 1) == 0)
                continue;
            if (const Cell next = lattice_.neighbour(cell, static_cast<navlib::Direction>(way)); holds(next))
                visit(indexOf(next));
        }
    }

    /// Gives `label` to the cells without one that are joined to `first` and for which `belongs` holds.
    template <class Belongs> Cells spread(std::size_t first, int label, const Belongs& belongs) {
        Cells cells{first};
        labels_[first] = label;
        for (std::size_t done = 0; done < cells.size(); ++done) {
            forEachNeighbour(cells[done], moves_[cells[done]], [&](std::size_t next) {
                if (labels_[next] == kNoRoom && belongs(next)) {
                    labels_[next] = label;
                    cells.push_back(next);
                }
            });
        }
        return cells;
    }

    /// Not 0 for the cells with `margin` open cells on every side.
    std::vector<std::uint8_t> cores(int margin) const {
        std::vector<std::uint8_t> core(moves_.size());
        std::ranges::transform(moves_, core.begin(),
                               [&](auto moves) { return moves == lattice_.directions(); });
        for (int step = 1; step < margin; ++step) {
            const std::vector<std::uint8_t> wider = core;
            for (std::size_t index = 0; index < core.size(); ++index)
                forEachNeighbour(index, moves_[index], [&](std::size_t next) { core[index] &= wider[next]; });
        }
        return core;
    }

    void growCores(int margin) {
        for (int step = 0; step < margin; ++step) {
            const std::vector<int> before = labels_;
            for (std::size_t index = 0; index < before.size(); ++index) {
                if (before[index] == kNoRoom) {
                    forEachNeighbour(index, moves_[index], [&](std::size_t next) {
                        labels_[index] = std::max(labels_[index], before[next]);
                    });
                }
            }
        }
    }

    /// A nook that leads to one room only is part of it.
    void labelNarrowPlaces(int label) {
        for (std::size_t index = 0; index < labels_.size(); ++index) {
            if (labels_[index] != kNoRoom || solid_[index] != 0)
                continue;
            const Cells cells = spread(index, ++label, [](std::size_t) { return true; });
            std::set<int> rooms;
            for (const std::size_t cell : cells)
                forEachNeighbour(cell, moves_[cell], [&](std::size_t next) { rooms.insert(labels_[next]); });
            rooms.erase(label);
            for (const std::size_t cell : rooms.size() == 1 ? cells : Cells())
                labels_[cell] = *rooms.begin();
        }
    }

    Room findWith(int margin) {
        const std::vector<std::uint8_t> core = cores(margin);
        labels_.assign(core.size(), kNoRoom);
        int wideRooms = 0;
        for (std::size_t index = 0; index < core.size(); ++index) {
            if (core[index] != 0 && labels_[index] == kNoRoom)
                spread(index, wideRooms++, [&](std::size_t next) { return core[next] != 0; });
        }
        growCores(margin);
        labelNarrowPlaces(wideRooms);

        const int own = labels_[indexOf(seed_)];
        std::vector<std::uint8_t> inside(core.size());
        std::vector<std::uint8_t> doorways(core.size());
        for (std::size_t index = 0; index < core.size(); ++index) {
            if (labels_[index] != own)
                continue;
            inside[index] = 1;
            const auto sides = static_cast<navlib::DirectionMask>(lattice_.sides() & ~barred_[index]);
            forEachNeighbour(index, sides, [&](std::size_t next) {
                doorways[next] =
                    solid_[next] == kDoor || (labels_[next] >= wideRooms && labels_[next] != own) ? 1 : 0;
            });
        }
        return {Region::ofMask(window_, inside), Region::ofMask(window_, doorways)};
    }

    navlib::Lattice lattice_;
    Rect window_;
    Cell seed_;
    // These have a value for each cell of the window.
    std::vector<std::uint8_t> solid_;
    std::vector<navlib::DirectionMask> barred_;
    std::vector<navlib::DirectionMask> moves_;
    std::vector<int> labels_;
};

} // namespace

Room roomAt(const Level& level, Cell seed) {
    return level.grid.contains(seed) ? RoomFinder(level, seed).find() : Room();
}

} // namespace waypaint
