#include "analysis/search_trace.h"

#include "analysis/wording.h"
#include "level/objects.h"
#include "level/user_error.h"

#include <QObject>

namespace waypaint {
namespace {

/// Ends a search whose trace is full.
struct TraceFull : std::exception {};

} // namespace

class SearchTrace::Recorder : public navlib::SearchListener {
public:
    Recorder(std::vector<Packed>& events, int mostSteps) : events_(events), mostSteps_(mostSteps) {}

    void opened(Cell cell, Cell parent, double g, double h) override {
        // A search for a partial path may start again once it knows what it can reach. The last one is kept.
        if (cell == parent && g == 0 && std::exchange(leftStart_, false))
            events_.clear();
        leftStart_ = leftStart_ || g > 0;
        add(Event::Kind::Reached, cell, parent, g, h);
    }
    void expanded(Cell cell, double g) override { add(Event::Kind::Taken, cell, cell, g, 0); }
    void rejected(Cell cell, Cell parent, double g) override {
        if (cell != parent && countOf(events_) < kMostStepsWithRejections)
            add(Event::Kind::Rejected, cell, parent, g, 0);
    }

private:
    void add(Event::Kind kind, Cell cell, Cell parent, double g, double h) {
        if (countOf(events_) == mostSteps_)
            throw TraceFull();
        const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
        events_.push_back({narrow(cell.x), narrow(cell.y), narrow(parent.x), narrow(parent.y),
                           static_cast<float>(g), static_cast<float>(h), -1, kind,
                           static_cast<std::uint8_t>(cell.floor), static_cast<std::uint8_t>(parent.floor)});
    }

    std::vector<Packed>& events_;
    int mostSteps_;
    bool leftStart_ = false;
};

SearchTrace::SearchTrace(AnalysisContext& context, Route route, navlib::Strategy strategy, int mostSteps)
    : grid_(context.level().grid), strategy_(strategy) {
    route = legOf(context.worstBranchOf(route), 0);
    if (!cellOfEndpoint(context.level(), route.from)) {
        const RouteResult best = context.answer(route);
        route.from = best.path.hasPoints() ? best.path.points.front().cell
                                           : cellsOfEndpoint(context.level(), route.from).front();
    }
    Recorder recorder(events_, mostSteps);
    try {
        result_ = context.answer(route, {strategy, &recorder});
    } catch (const TraceFull&) {
        cutOff_ = true;
    }
    if (!result_.problem.empty())
        throw UserError(result_.problem);
    index(context);
}

void SearchTrace::index(const AnalysisContext& context) {
    floors_.resize(static_cast<std::size_t>(grid_.floors));
    for (const Packed& event : events_)
        floors_[event.floor].bounds = floors_[event.floor].bounds.united(Rect::of(event.cell()));
    std::size_t cells = 0;
    for (FloorSearched& floor : floors_)
        floor.firstHistory = std::exchange(cells, cells + floor.bounds.area());
    histories_.resize(cells);
    int kept = 0;
    for (Packed event : events_) {
        if (kept % 65536 == 0)
            context.poll();
        History& history = histories_[placeOf(event.cell())];
        if (event.kind == Event::Kind::Rejected) {
            // It may have been turned down for a heading that no step ever reached.
            if (history.last >= 0) {
                event.h = itemAt(events_, history.last).h;
                itemAt(events_, kept++) = event;
            }
            continue;
        }
        if (history.last < 0) {
            history.reached = kept;
            reachings_.push_back(kept);
        } else if (const Packed& before = itemAt(events_, history.last); event.kind == Event::Kind::Taken) {
            event = before;
            event.kind = Event::Kind::Taken;
            history.taken = std::min(history.taken, kept);
            expansions_.push_back(kept);
        } else if (event.g < before.g) {
            event.kind = before.kind == Event::Kind::Taken ? Event::Kind::Reopened : Event::Kind::Improved;
        } else {
            continue; // Another heading, and no cheaper.
        }
        event.before = std::exchange(history.last, kept);
        itemAt(events_, kept++) = event;
    }
    events_.resize(static_cast<std::size_t>(kept));
}

SearchTrace::Event SearchTrace::event(int step) const {
    const Packed& event = itemAt(events_, std::min(step, stepCount() - 1));
    return {event.kind, event.cell(), {event.parentX, event.parentY, event.parentFloor}, event.g, event.h};
}

int SearchTrace::expansionsAt(int step) const {
    return static_cast<int>(std::ranges::upper_bound(expansions_, step) - expansions_.begin());
}

int SearchTrace::nextExpansion(int step, bool forward) const {
    const int index = forward ? expansionsAt(step) : expansionsAt(step - 1) - 1;
    if (index < 0 || index == countOf(expansions_))
        return forward ? std::max(step, stepCount() - 1) : 0;
    return itemAt(expansions_, index);
}

std::optional<SearchTrace::Event> SearchTrace::latest(Cell cell, int step) const {
    int index = bounds(cell.floor).contains(cell) ? histories_[placeOf(cell)].last : -1;
    while (index > step)
        index = itemAt(events_, index).before;
    return index >= 0 ? std::optional(event(index)) : std::nullopt;
}

std::vector<Cell> SearchTrace::wayTo(Cell cell, int step) const {
    std::vector<Cell> way;
    for (auto at = latest(cell, step); at && way.size() < reachings_.size(); at = latest(at->parent, step)) {
        way.push_back(at->cell);
        if (at->parent == at->cell)
            break;
    }
    std::ranges::reverse(way);
    return way;
}

int SearchTrace::rowCount() const {
    return hasLetters() ? static_cast<int>(grid_.cellCount()) : countOf(reachings_);
}

Cell SearchTrace::cellOfRow(int row) const {
    return hasLetters() ? grid_.cellOf(static_cast<std::size_t>(row)) : event(itemAt(reachings_, row)).cell;
}

int SearchTrace::rowOf(Cell cell) const {
    if (hasLetters())
        return grid_.contains(cell) ? static_cast<int>(grid_.indexOf(cell)) : -1;
    if (stateAt(cell, stepCount()) == CellState::Unreached)
        return -1;
    return static_cast<int>(std::ranges::lower_bound(reachings_, histories_[placeOf(cell)].reached) -
                            reachings_.begin());
}

QString SearchTrace::nameOf(Cell cell) const {
    return hasLetters() ? QString(QChar('A' + rowOf(cell))) : cellText(cell);
}

QString SearchTrace::describe(int step) const {
    if (events_.empty())
        return QObject::tr("Nothing is searched, since the bake knows the answer: %1")
            .arg(outcomeText(result_));
    const auto [kind, cell, parent, g, h] = event(step);
    const QString name = nameOf(cell);
    const bool isLast = step >= stepCount() - 1;
    if (isLast && cutOff_)
        return QObject::tr("The search goes on, but no more of it is recorded");
    if (isLast && result_.path.hasPoints() && result_.path.points.back().cell == cell)
        return QObject::tr("%1: taken from the open set, and the path ends here, g = %2")
            .arg(name, scoreText(g));
    if (isLast)
        return QObject::tr("%1: the open set is empty, so there is no path").arg(name);
    if (kind == Event::Kind::Taken)
        return describeTaking(event(step));
    if (kind == Event::Kind::Rejected) {
        const double own = latest(cell, step)->g;
        return (g < own * (1 - 1e-6)
                    ? QObject::tr("%1: stays closed, though through %2 its g would be %3 instead of %4")
                    : QObject::tr("%1: no better through %2, where g would be %3. It keeps g = %4"))
            .arg(name, nameOf(parent), scoreText(g), scoreText(own));
    }
    if (parent == cell)
        return QObject::tr("%1: the start enters the open set, h = %2").arg(name, scoreText(h));
    if (kind == Event::Kind::Reached)
        return QObject::tr("%1: reached through %2, g = %3").arg(name, nameOf(parent), scoreText(g));
    return (kind == Event::Kind::Improved ? QObject::tr("%1: cheaper through %2, g = %3 instead of %4")
                                          : QObject::tr("%1: opened again through %2, g = %3 instead of %4"))
        .arg(name, nameOf(parent), scoreText(g), scoreText(latest(cell, step - 1)->g));
}

QString SearchTrace::describeTaking(const Event& event) const {
    using Kind = navlib::Strategy::Kind;
    const QString name = nameOf(event.cell);
    const QString g = scoreText(event.g);
    const QString h = scoreText(event.h);
    switch (strategy_.kind) {
    case Kind::AStar:
        return QObject::tr("%1: taken from the open set for its lowest f = g + h = %2 + %3 = %4")
            .arg(name, g, h, scoreText(event.g + event.h));
    case Kind::Dijkstra:
        return QObject::tr("%1: taken from the open set for its lowest g = %2").arg(name, g);
    case Kind::Greedy:
        return QObject::tr("%1: taken from the open set for its lowest h = %2").arg(name, h);
    case Kind::Weighted:
        return QObject::tr("%1: taken from the open set for its lowest g + %2 × h = %3")
            .arg(name, amountText(strategy_.weight), scoreText(event.g + strategy_.weight * event.h));
    case Kind::Random:
        break;
    }
    return QObject::tr("%1: taken from the open set at random").arg(name);
}

QString SearchTrace::rule() const {
    // In the order of `navlib::Strategy::Kind`.
    const QStringList rules{QObject::tr("A* takes the open cell with the lowest f = g + h."),
                            QObject::tr("Dijkstra takes the open cell with the lowest g, and needs no h."),
                            QObject::tr("A greedy search takes the open cell with the lowest h."),
                            QObject::tr("Weighted A* takes the open cell with the lowest g + %1 × h.")
                                .arg(amountText(strategy_.weight)),
                            QObject::tr("A random search takes any open cell.")};
    return QObject::tr("%1 g is the cost from the start, and h an estimate of the rest.")
        .arg(rules.at(static_cast<int>(strategy_.kind)));
}

QString scoreText(double value) { return amountText(value, value < 10 ? 2 : 1); }

} // namespace waypaint
