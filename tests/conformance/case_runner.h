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
inline QString textOf(std::string_view name) { return QString::fromUtf8(name.data(), std::ssize(name)); }

inline QString textOf(Cell cell) {
    return QString("%1,%2").arg(cell.x).arg(cell.y) + (cell.floor > 0 ? QString(",%1").arg(cell.floor) : "");
}

inline QString textOf(navlib::Waypoint point) { return textOf(point.cell); }

inline QString textOf(navlib::Point point) {
    const auto bits = [](double value) { return std::bit_cast<quint32>(static_cast<float>(value)); };
    return QString("%1,%2").arg(bits(point.x), 8, 16, QChar('0')).arg(bits(point.y), 8, 16, QChar('0'));
}

template <class T> QString textOf(const std::optional<T>& value) { return value ? textOf(*value) : "-"; }

template <class T, class Part = std::identity> QString listOf(const std::vector<T>& items, Part part = {}) {
    QStringList texts;
    for (const T& item : items)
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
    };

    Cell cell(int at) const { return cellFrom(words_[at]); }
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
        else if (verb == "agent")
            game_->crowd.setGoal(*game_->crowd.add(cell(1), {.speed = number(3)}), cell(2)).orThrow();
        else
            throw std::runtime_error("no such verb: " + verb.toStdString());
    }

    QString ask(const QString& verb) {
        if (verb == "centre")
            return textOf(game_->map.world().grid.centreOf(cell(1)));
        if (verb == "cell-at")
            return textOf(game_->map.world().grid.cellAt(pointFrom(words_[1])));
        if (verb == "path")
            return path();
        if (verb == "cost")
            return textOf(game_->query.findCost(cell(1), cell(2)));
        if (verb == "nearest")
            return textOf(*game_->query.nearestOpen(cell(1)));
        if (verb == "range")
            return range();
        if (verb == "field")
            return field();
        if (verb == "step")
            return step();
        return {};
    }

    QString path() {
        const bool isTag = words_[2].startsWith("tag:");
        const std::string name = words_[2].section(':', 1).toStdString();
        const std::vector<Cell> goals = cellsFrom(isTag ? "" : words_[2]);
        const std::vector<Cell> blocked = cellsFrom(option("blocked"));
        navlib::PathRequest request{.start = cell(1),
                                    .goal = goals,
                                    .radius = option("radius").toDouble(),
                                    .allowPartial = words_.contains("partial"),
                                    .smooth = words_.contains("smooth"),
                                    .blocked = blocked};
        if (isTag)
            request.goal = navlib::Tag{name};
        else if (goals.size() == 1)
            request.goal = goals[0];
        navlib::Path path;
        const QString status = textOf(nameOf(*game_->query.findPath(request, path)));
        return path.hasPoints() ? status + ' ' + textOf(path.cost) + ' ' + listOf(path.points) : status;
    }

    QString range() {
        std::vector<navlib::ReachedCell> cells;
        game_->query.findRange({.start = cell(1), .budget = number(2)}, cells).orThrow();
        return listOf(cells, &navlib::ReachedCell::cell) + ' ' + textOf(cells.at(cells.size() - 1).cost);
    }

    QString field() {
        const std::vector<Cell> sources = cellsFrom(words_[1]);
        navlib::Field field;
        game_->query.findField({.sources = sources}, field).orThrow();
        return textOf(field.costAt(cell(2))) + ' ' + textOf(field.next(cell(2)));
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
