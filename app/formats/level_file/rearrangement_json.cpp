#include "formats/level_file/rearrangement_json.h"

#include "formats/level_file/parts.h"

#include <QObject>

namespace waypaint {
namespace {

JsonOut moveJson(const MapMove& move) {
    JsonOut json = JsonOut::object({{"area", areaJson(move.area)}, {"floor", move.floor}});
    if (!move.toFloor.empty()) {
        json.add("by", move.by);
        json.add("toFloor", move.toFloor);
    }
    return json;
}

MapMove readMove(const JsonIn& json) {
    json.allowOnly({"area", "floor", "by", "toFloor"});
    return {readArea(json["area"]), json["floor"].text(), readShift(json["by"]), json["toFloor"].text("")};
}

} // namespace

JsonOut areaJson(Rect area) { return JsonOut::array({area.x, area.y, area.width, area.height}); }

Rect readArea(const JsonIn& json) {
    const std::vector<int> numbers = json.list([](const JsonIn& number) {
        number.numberIn(-2.0 * kMaxShift, 2.0 * kMaxShift);
        return number.integer();
    });
    const auto isSide = [](int cells) { return cells >= 0 && cells <= navlib::kMaxSide; };
    if (numbers.size() != 4 || !isSide(numbers[2]) || !isSide(numbers[3]))
        json.fail(QObject::tr("must be a column, a row, a width and a height"));
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

void writeRearrangements(LineWriter& out, const Level& level) {
    if (level.rearrangements.empty())
        return;
    out.openList("rearrangements");
    for (const std::vector<MapMove>& moves : level.rearrangements)
        out.item(JsonOut::arrayOf(moves, moveJson));
    out.close();
}

void readRearrangements(const JsonIn& json, Level& level) {
    level.rearrangements =
        json["rearrangements"].list([](const JsonIn& moves) { return moves.list(readMove); });
}

void refuseLeftBehind(const JsonIn& object) {
    object.fail(
        QObject::tr("'%1' was placed on one branch while another rearranged the maps there, and it has "
                    "no single place now. Delete it, or delete its \"rearranged\" to leave it where "
                    "it is")
            .arg(object["name"].string()));
}

} // namespace waypaint
