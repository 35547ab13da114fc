#pragma once

#include "formats/drawn_map.h"
#include "level/floors.h"
#include "level/objects.h"

#include <random>

namespace testing {

/// Rearranges a Tiled world and edits its level at random. It remembers the level's own work by map, in cells
/// from that map's first corner, and so knows where the work belongs without asking the level.
class TwoWorldDesigners {
public:
    explicit TwoWorldDesigners(unsigned seed) : random_(seed) {
        shape_ = below(2) == 0 ? navlib::Shape::Square : static_cast<navlib::Shape>(1 + below(4));
        for (int count = 2 + below(3); count > 0; --count)
            addRoom();
    }

    static Mapping mapping() {
        return {{{"Tiles:tile=0"}, {"Tiles:tile=1", Role::Terrain, "Lava", 9}, {"Things", Role::Marker}}};
    }

    /// Gives the world's path.
    QString write(const Scratch& folder) const {
        QStringList entries;
        for (const auto& [key, room] : rooms_) {
            folder.write(QString::fromStdString(room.name) + ".tmx", room.map.text());
            entries << QString("{'fileName':'%1.tmx','x':%2,'y':%3}")
                           .arg(QString::fromStdString(room.name))
                           .arg(positionOf(room).x)
                           .arg(positionOf(room).y);
        }
        return folder.write("land.world", json("{'maps':[" + entries.join(',').toUtf8() + "]}"));
    }

    void editLevel(Level& level) {
        old_ = rooms_;
        if (level.layers.empty())
            level.addLayer("Noise", 1);
        for (int count = 3 + below(8); count > 0; --count)
            addWork(level, static_cast<Kind>(below(kKinds)), rooms_);
    }

    /// Adds one piece of work to the level as it was before the last `editWorld`.
    void editBranch(Level& level) {
        std::erase_if(old_, [&](const auto& entry) { return !rooms_.contains(entry.first); });
        addWork(level, static_cast<Kind>(below(kKinds)), old_);
    }

    /// Gives the true answer to each question that a re-import might ask.
    ReimportAnswers editWorld() {
        for (int count = 1 + below(3); count > 0; --count)
            editRoom(std::next(rooms_.begin(), below(countOf(rooms_))));
        ReimportAnswers answers;
        for (const auto& [key, room] : rooms_) {
            if (const auto old = old_.find(key); old != old_.end()) {
                answers.renamedMaps[old->second.name] = room.name;
                answers.mapShifts[room.name] = room.grown - old->second.grown;
            }
        }
        return answers;
    }

    /// Empty if the level is the world with all of its own work in place, and nothing else.
    QString firstError(const Level& level) const {
        Level expected(level.grid.width, level.grid.height);
        expected.grid = level.grid;
        expected.walls.fill(level.grid.bounds(), 1);
        expected.addLayer("Noise", 1);
        std::size_t things = 0;
        for (const auto& [key, room] : rooms_) {
            for (const Cell cell : Region(room.map.tiles.bounds()).cells())
                expected.walls.set(placeIn(level, {key, cell - room.grown}, rooms_),
                                   room.map.tiles.at(cell) == 1 ? 1 : 0);
            things += room.map.things.size();
        }
        for (const Work& work : work_)
            apply(expected, work, rooms_);
        if (level.walls != expected.walls)
            return "walls " + pictureOf(level.walls) + " instead of " + pictureOf(expected.walls);
        if (level.thinWalls != expected.thinWalls || level.exits != expected.exits ||
            level.layers.at(0).painted != expected.layers[0].painted)
            return "paint differs";
        const auto same = [&](auto list) { return std::ranges::is_permutation(level.*list, expected.*list); };
        if (!same(&Level::links) || !same(&Level::doors) || !same(&Level::zones) || !same(&Level::accepted))
            return "objects differ";
        if (level.markers.size() != things + expected.markers.size() ||
            std::ranges::any_of(expected.markers, [&](const Marker& marker) {
                return std::ranges::count(level.markers, marker) == 0;
            }))
            return "markers differ";
        for (const Route& route : expected.routes) {
            const Route& found = level.routes.at(static_cast<std::size_t>(indexOfId(level.routes, route.id)));
            if (found.from != route.from ||
                cellOfEndpoint(level, found.to) != cellOfEndpoint(level, route.to))
                return "a route has left its place or its marker";
        }
        return {};
    }

private:
    static constexpr int kSlot = 24; ///< Each room has a square of the world to itself.

    struct Room {
        std::string name;
        DrawnMap map;
        int slot;
        Cell grown = {}; ///< To the left and up.
    };
    using Rooms = std::map<int, Room>;

    struct RoomCell {
        int room;
        Cell cell;
    };

    enum class Kind : std::uint8_t { Wall, ThinWall, Exit, Noise, Marker, Link, Door, Zone, Accepted, Route };
    static constexpr int kKinds = 10;

    struct Work {
        Kind kind;
        RoomCell place;
        RoomCell other; ///< For a route, the place of its room's imported marker.
        std::string name;
        bool isWall;
    };

    navlib::Point positionOf(const Room& room) const {
        const Cell corner = Cell{room.slot % 3 * kSlot, room.slot / 3 * kSlot} - room.grown;
        return {corner.x * (isFlat(shape_) ? 12.0 : 16.0), corner.y * (isPointy(shape_) ? 12.0 : 16.0)};
    }

    /// By way of the game's world.
    Cell placeIn(const Level& level, RoomCell place, const Rooms& rooms) const {
        const Room& room = rooms.at(place.room);
        const navlib::Point centre = room.map.grid().centreOf(place.cell + room.grown);
        return level.grid.cellAt({centre.x + positionOf(room).x, centre.y + positionOf(room).y});
    }

    void apply(Level& level, const Work& work, const Rooms& rooms) const {
        const Cell cell = placeIn(level, work.place, rooms);
        const Cell other = placeIn(level, work.other, rooms);
        const Edge edge{cell, isFlat(shape_) ? navlib::Direction::South : navlib::Direction::East};
        const Id id = work.name + ".1";
        switch (work.kind) {
        case Kind::Wall:
            return level.walls.set(cell, work.isWall ? 1 : 0);
        case Kind::ThinWall:
            return setThinWall(level, edge);
        case Kind::Exit:
            return level.exits.set(cell, maskOf(edge.side));
        case Kind::Noise:
            return level.layers[0].painted.set(cell, 7);
        case Kind::Marker:
            return level.markers.push_back({work.name, "", cell, id});
        case Kind::Link:
            return level.links.push_back({.name = work.name, .from = cell, .to = other, .id = id});
        case Kind::Door:
            return level.doors.push_back({.name = work.name, .cells = {other}, .id = id, .edges = {edge}});
        case Kind::Zone:
            return level.zones.push_back(
                {.name = work.name, .cells = Region::ofCells(std::array{cell, other}), .id = id});
        case Kind::Accepted:
            return level.accepted.push_back({"sealed-area", {}, cell, id});
        case Kind::Route:
            break;
        }
        const auto chest = std::ranges::find_if(level.markers, [&](const Marker& marker) {
            return marker.cell == other && marker.tag == "Things";
        });
        level.routes.push_back(
            {.name = work.name,
             .from = cell,
             .to = chest != level.markers.end() ? Endpoint(MarkerRef{chest->name}) : Endpoint(other),
             .id = id});
    }

    void addWork(Level& level, Kind kind, const Rooms& rooms) {
        Work work{kind, anyRoomCell(rooms), anyRoomCell(rooms), "w" + std::to_string(++count_), false};
        const Room& room = rooms.at(work.place.room);
        work.isWall = room.map.tiles.at(work.place.cell + room.grown) != 1;
        if (kind == Kind::Route)
            work.other = {work.place.room, room.map.things.at(1).cell - room.grown};
        apply(level, work_.emplace_back(work), rooms);
    }

    /// Away from the rooms' rims, so that an edge beside it lies within the room.
    RoomCell anyRoomCell(const Rooms& rooms) {
        return {std::next(rooms.begin(), below(countOf(rooms)))->first, {below(7), below(7)}};
    }

    void editRoom(Rooms::iterator entry) {
        Room& room = entry->second;
        Room& other = std::next(rooms_.begin(), below(countOf(rooms_)))->second;
        const auto isOnIt = [&](const Work& work) {
            return work.place.room == entry->first || work.other.room == entry->first;
        };
        const int choice = below(8);
        if (choice < 2) {
            room.slot = freeSlot();
        } else if (choice == 2) {
            std::swap(room.slot, other.slot);
        } else if (choice == 3) { // As when a pattern places them.
            std::swap(room.slot, other.slot);
            std::swap(room.name, other.name);
        } else if (choice == 4) {
            room.name = "map" + std::to_string(++count_);
        } else if (choice == 5 && room.map.tiles.width() + room.map.tiles.height() < 24) {
            const Cell by{below(3), below(3)};
            room.map.resize({-by.x, -by.y, room.map.tiles.width() + by.x + below(2),
                             room.map.tiles.height() + by.y + below(2)});
            room.grown = room.grown + by;
        } else if (rooms_.size() > 2 && std::ranges::none_of(work_, isOnIt)) {
            rooms_.erase(entry);
        } else if (rooms_.size() < 7) {
            addRoom();
        }
    }

    void addRoom() {
        Room room{"map" + std::to_string(++count_), DrawnMap("."), freeSlot()};
        room.map.resize({0, 0, 8 + 2 * below(2), 8});
        room.map.shape = shape_;
        for (int count = 25; count > 0; --count)
            room.map.tiles.set({below(8), below(8)}, count % 5 == 0 ? 2 : 1);
        room.map.things[1] = {"Chest", {below(8), below(8)}};
        rooms_.emplace(count_, std::move(room));
    }

    int freeSlot() {
        const int slot = below(9);
        return std::ranges::any_of(rooms_, [&](const auto& entry) { return entry.second.slot == slot; })
                   ? freeSlot()
                   : slot;
    }

    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

    std::mt19937 random_;
    navlib::Shape shape_;
    Rooms rooms_;
    Rooms old_; ///< Before the last `editWorld`.
    std::vector<Work> work_;
    int count_ = 0;
};

} // namespace testing
