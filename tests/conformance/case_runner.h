#pragma once

#include <QDir>
#include <QStringList>
#include <navlib/navlib.h>

#include <bit>
#include <optional>

namespace conformance {

using navlib::Cell;

inline Cell cellFrom(const QString& text) {
    const QStringList parts = text.split(',');
    return {parts[0].toInt(), parts[1].toInt(), parts.value(2).toInt()};
}

inline std::vector<Cell> cellsFrom(const QString& text) {
    std::vector<Cell> cells;
    for (const QString& item : text.split(';', Qt::SkipEmptyParts))
        cells.push_back(cellFrom(item));
    return cells;
}

inline navlib::Point pointFrom(const QString& text) {
    return {text.section(',', 0, 0).toDouble(), text.section(',', 1).toDouble()};
}

inline QString textOf(bool yes) { return yes ? "1" : "0"; }
inline QString textOf(double cost) {
    return QString("%1").arg(std::bit_cast<quint64>(cost), 16, 16, QChar('0'));
}
inline QString textOf(std::string_view name) { return QString::fromStdString(std::string(name)); }

inline QString textOf(Cell cell) {
    return QString("%1,%2").arg(cell.x).arg(cell.y) + (cell.floor > 0 ? QString(",%1").arg(cell.floor) : "");
}

inline QString textOf(navlib::Waypoint point) { return textOf(point.cell); }

inline QString textOf(navlib::Point point) {
    const auto bits = [](double value) { return std::bit_cast<quint32>(static_cast<float>(value)); };
    return QString("%1,%2").arg(bits(point.x), 8, 16, QChar('0')).arg(bits(point.y), 8, 16, QChar('0'));
}

template <class T> QString textOf(const std::optional<T>& value) { return value ? textOf(*value) : "-"; }

template <class Part = std::identity> QString listOf(const auto& items, Part part = {}) {
    QStringList texts;
    for (const auto& item : items)
        texts << textOf(std::invoke(part, item));
    return texts.empty() ? "-" : texts.join(';');
}

/// Does what README.md says of each line. A call that navlib refuses throws.
class CaseRunner {
public:
    explicit CaseRunner(const QDir& folder) : folder_(folder) {}

    /// Empty for a line that has no answer.
    QString run(const QStringList& words) {
        words_ = words;
        if (QString answer = ask(words[0]); !answer.isEmpty())
            return answer;
        act(words[0]);
        return {};
    }

private:
    struct Game {
        navlib::NavMap map;
        navlib::Query query{map};
        navlib::Crowd crowd{map};
        navlib::PathFollower follower = {};
    };

    Cell cell(int at) const { return cellFrom(words_[at]); }
    std::vector<Cell> cells(int at) const { return cellsFrom(words_[at]); }
    navlib::Point point(int at) const { return pointFrom(words_[at]); }
    double number(int at) const { return words_[at].toDouble(); }
    int indexIn(const auto& list, const QString& name) const { return indexOfName(list, name.toStdString()); }

    QString option(const QString& key) const {
        for (const QString& word : words_) {
            if (word.startsWith(key + '='))
                return word.section('=', 1);
        }
        return {};
    }

    void start(navlib::NavMap map) { game_ = std::make_unique<Game>(Game{std::move(map)}); }

    void bake() {
        const QStringList costs = words_[2].split(';');
        const int width = words_[1].toInt();
        navlib::World world{.grid = {.width = width, .height = static_cast<int>(costs.size()) / width}};
        for (const QString& cost : costs) {
            world.walls.push_back(cost == "0" ? 1 : 0);
            world.baseCosts.push_back(cost.toDouble());
        }
        start(*navlib::NavMap::bake(world));
    }

    void act(const QString& verb) {
        namespace change = navlib::change;
        const auto apply = [&](const navlib::Change& change) { game_->map.apply(change).orThrow(); };
        if (verb == "load")
            start(*navlib::NavMap::load(folder_.filePath(words_[1]).toStdString()));
        else if (verb == "bake")
            bake();
        else if (verb == "profile")
            game_->query = *navlib::Query::forProfile(game_->map, words_[1].toStdString());
        else if (verb == "wall")
            apply(change::wall(cell(1), words_[2] == "1"));
        else if (verb == "door")
            apply(change::DoorState{indexIn(game_->map.world().doors, words_[1]), words_[2] == "1"});
        else if (verb == "cell-cost")
            apply(change::CellCost{cell(1), number(2)});
        else if (verb == "layer-weight")
            apply(change::LayerWeight{indexIn(game_->map.world().layers, words_[1]), number(2)});
        else if (verb == "follow")
            *game_->follower.follow(game_->query, {.start = cell(1), .goal = cell(2)});
        else if (verb == "agent")
            game_->crowd.setGoal(*game_->crowd.add(cell(1), {.speed = number(3)}), cell(2)).orThrow();
        else
            throw std::runtime_error("no such verb: " + verb.toStdString());
    }

    QString ask(const QString& verb) {
        if (verb == "centre")
            return textOf(game_->map.world().grid.centreOf(cell(1)));
        if (verb == "cell-at")
            return textOf(game_->map.world().grid.cellAt(point(1)));
        if (verb == "path")
            return path();
        if (verb == "cost")
            return textOf(game_->query.findCost(cell(1), cell(2)));
        if (verb == "nearest")
            return textOf(*game_->query.nearestOpen(cell(1)));
        if (verb == "range")
            return range();
        if (verb == "field" || verb == "flee")
            return field(verb == "flee" ? navlib::Flow::Flee : navlib::Flow::ToSources);
        if (verb == "see")
            return textOf(game_->query.canSee(cell(1), cell(2)));
        if (verb == "view" || verb == "must-pass")
            return area(verb == "view");
        if (verb == "ray") {
            const std::optional<navlib::RayHit> hit = *game_->query.castRay(point(1), point(2));
            return hit ? textOf(hit->cell) + ' ' + textOf(hit->point) : "-";
        }
        if (verb == "slide")
            return textOf(*game_->query.slide({point(1), point(2), number(3)}));
        if (verb == "random")
            return textOf(*game_->query.randomReachable(cell(1), words_[2].toULongLong()));
        if (verb == "cuts-off")
            return textOf(game_->query.wouldCutOff(cells(1), cells(2), cells(3)));
        if (verb == "walk")
            return walk();
        if (verb == "repair") {
            const QString status = textOf(nameOf(*game_->follower.repair(game_->query)));
            return status + ' ' + listOf(game_->follower.ahead());
        }
        if (verb == "step")
            return step();
        return {};
    }

    QString path() {
        const std::string name = words_[2].section(':', 1).toStdString();
        const std::vector<Cell> goals = cellsFrom(name.empty() ? words_[2] : "");
        const std::vector<Cell> blocked = cellsFrom(option("blocked"));
        std::vector<navlib::DoorState> doors;
        if (!option("open").isEmpty())
            doors.push_back({indexIn(game_->map.world().doors, option("open")), true});
        navlib::PathRequest request{.start = cell(1),
                                    .goal = goals,
                                    .radius = option("radius").toDouble(),
                                    .allowPartial = words_.contains("partial"),
                                    .smooth = words_.contains("smooth"),
                                    .blocked = blocked,
                                    .doors = doors,
                                    .inSight = words_.contains("in-sight")};
        if (!option("max-cost").isEmpty())
            request.maxCost = option("max-cost").toDouble();
        if (words_[2].startsWith("tag:"))
            request.goal = navlib::Tag{name};
        else if (words_[2].startsWith("zone:"))
            request.goal = navlib::InZone{name};
        else if (goals.size() == 1)
            request.goal = goals[0];
        navlib::Path path;
        const QString status = textOf(nameOf(*game_->query.findPath(request, path)));
        return path.hasPoints() ? status + ' ' + textOf(path.cost) + ' ' + listOf(path.points) : status;
    }

    QString range() {
        std::vector<navlib::ReachedCell> reached;
        game_->query.findRange({.start = cell(1), .budget = number(2)}, reached).orThrow();
        return listOf(reached, &navlib::ReachedCell::cell) + ' ' +
               textOf(reached.at(reached.size() - 1).cost);
    }

    QString field(navlib::Flow flow) {
        const std::vector<Cell> sources = cells(1);
        navlib::Field field;
        game_->query.findField({.sources = sources, .flow = flow}, field).orThrow();
        return textOf(field.costAt(cell(2))) + ' ' + textOf(field.next(cell(2)));
    }

    QString area(bool isView) {
        std::vector<Cell> found;
        if (isView)
            game_->query.findView(cell(1), number(2), found).orThrow();
        else
            game_->query.findMustPass(cells(1), cells(2), found);
        return listOf(found);
    }

    QString walk() {
        navlib::PathFollower& follower = game_->follower;
        for (int moves = 0; moves < words_[1].toInt(); ++moves)
            follower.moveTo(follower.next().value_or(navlib::Waypoint{follower.position()}).cell);
        return textOf(follower.next()) + ' ' + textOf(follower.isClear(game_->query));
    }

    QString step() {
        using navlib::AgentState;
        for (int tick = 0; tick < words_[1].toInt(); ++tick)
            game_->crowd.step();
        std::vector<AgentState> states;
        game_->crowd.states(states);
        return listOf(states, &AgentState::cell) + ' ' +
               listOf(states, [](const AgentState& state) { return nameOf(state.status); }) + ' ' +
               listOf(states, &AgentState::position);
    }

    QDir folder_;
    QStringList words_;
    std::unique_ptr<Game> game_;
};

} // namespace conformance
