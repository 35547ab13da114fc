#include "question.h"

// Sight, rays and bodies that move freely.
namespace addon {
namespace {

gd::Dictionary dictionaryOf(const navlib::RayHit& hit, const Frame& frame) {
    const auto [first, second] = frame.grid().endsOf({hit.cell, hit.side});
    const float outwards = frame.grid().yUp ? -1 : 1; // A cell's corners run clockwise on the screen.
    const Vector2 along = toVector({second.x - first.x, second.y - first.y});
    return gd::Dictionary::of(
        {{"cell", frame.fromGrid(hit.cell)},
         {"position", toVector(hit.point)},
         {"normal", gd::Variant::of(Vector2{along.y * outwards, -along.x * outwards}).call("normalized")},
         {"side", static_cast<Direction>(hit.side)},
         {"fraction", hit.fraction},
         {"thin_wall", hit.isThinWall}});
}

} // namespace

void describeMapSight(MapClass& c) {
    c.method("can_see(from, to)",
             "Returns whether sight runs between two cells' centres. Walls, thin walls and shut doors stop "
             "it, and "
             "terrain does not. It is the same both ways.",
             [](Map& map, Vector2i from, Vector2i to) {
                 Question question(map.shared(), std::string());
                 return question->canSee(question.toGrid(from), question.toGrid(to));
             });
    c.method(
        "find_view(from, radius)",
        "Returns the field of view: the cells in sight within so many cells, and the walls that bound them.",
        [](Map& map, Vector2i from, double radius) {
            Question question(map.shared(), std::string());
            const Frame& frame = question.frame();
            std::vector<navlib::Cell> cells;
            question->findView(frame.toGrid(from), radius, cells).orThrow();
            std::erase_if(cells, [&](navlib::Cell cell) { return !frame.contains(frame.fromGrid(cell)); });
            return frame.fromGrid(cells);
        });
    c.method("cast_ray(from, to, floor = 0)",
             "Returns where a line between two positions first meets what stops sight, with the keys "
             "[code]cell, position, normal, side, fraction, thin_wall[/code]. It is empty if nothing is in "
             "the way.",
             [](Map& map, Vector2 from, Vector2 to, int floor) {
                 Question question(map.shared(), std::string());
                 const auto hit = *question->castRay(toPoint(from), toPoint(to), floor);
                 return hit ? dictionaryOf(*hit, question.frame()) : gd::Dictionary();
             });
    c.method("can_walk_straight(from, to, profile = '')",
             "Returns whether the agent fits all along the line between two cells' centres.",
             [](Map& map, Vector2i from, Vector2i to, const std::string& profile) {
                 Question question(map.shared(), profile);
                 return question->hasLineOfSight(question.toGrid(from), question.toGrid(to));
             });
    c.method("slide(from, to, radius = 0, floor = 0, profile = '')",
             "Returns where a disc ends that moves towards a position, and slides along the walls on its "
             "way. It needs no "
             "physics.",
             [](Map& map, Vector2 from, Vector2 to, double radius, int floor, const std::string& profile) {
                 return toVector(
                     *Question(map.shared(), profile)->slide({toPoint(from), toPoint(to), radius, floor}));
             });
}

} // namespace addon
