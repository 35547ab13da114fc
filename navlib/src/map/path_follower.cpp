#include "navlib/path_follower.h"

#include "graph/walk.h"
#include "map/query_data.h"

namespace navlib {

using namespace detail;

namespace {

/// Whether a unit on its way along a run, or along a smoothed line, can be at the cell.
bool liesBetween(const Lattice& lattice, Cell from, Cell cell, Cell to, bool smoothed) {
    const Cell whole = lattice.offset(from, to);
    const Cell part = lattice.offset(from, cell);
    if (cell.floor != to.floor || !Rect::of({}).united(Rect::of(whole)).contains(part))
        return false;
    const int aside = std::abs(whole.x * part.y - whole.y * part.x);
    return aside <= (smoothed ? stepCount(whole) : 0);
}

/// It renumbers the link for the view's graph. The cells are on the plane.
bool canStillTake(const GraphView& view, Cell from, Cell to, int& link, bool smoothed) {
    if (!view.fits(from) || !view.fits(to))
        return false;
    if (link == kNoLink)
        return canCross(view, from, to, smoothed);
    const LinkEdge* edge = view.graph().cheapestLink(view.layout().idOf(from), view.layout().idOf(to));
    link = edge != nullptr ? edge->link : link;
    return edge != nullptr;
}

/// It also lets the query's log see that revision, so that the next change is known by its place.
std::uint64_t revisionOf(QueryData& data) {
    const Call call(data);
    call->changes.catchUp(call.revision(), call->profile);
    return call.revision().number;
}

bool isOnAnyGrid(Cell cell) {
    return Grid{.width = kMaxSide, .height = kMaxSide, .floors = kMaxFloors}.contains(cell);
}

} // namespace

Result<PathStatus> PathFollower::follow(Query& query, const PathRequest& request) {
    Result<PathStatus> status = find(query, request);
    NAVLIB_TRY(status);
    request_ = optionsOf(request);
    request_->goal = request.goal;
    request_->listener = nullptr;
    if (const auto* cells = std::get_if<std::span<const Cell>>(&request.goal))
        goals_.assign(cells->begin(), cells->end());
    else if (const auto* tag = std::get_if<Tag>(&request.goal))
        goalName_ = tag->name;
    else if (const auto* zone = std::get_if<InZone>(&request.goal))
        goalName_ = zone->name;
    goalCosts_.assign(request.goalCosts.begin(), request.goalCosts.end());
    doors_.assign(request.doors.begin(), request.doors.end());
    return status;
}

Result<PathStatus> PathFollower::find(Query& query, const PathRequest& request) {
    const std::uint64_t revision = revisionOf(*query.data_);
    Result<PathStatus> status = query.findPath(request, path_);
    NAVLIB_TRY(status);
    isOnPath_ = path_.hasPoints();
    position_ = isOnPath_ ? path_.points.front().cell : startsOf(request).front();
    next_ = 1;
    clearIn_ = revision;
    bounds_ = {};
    for (const Waypoint point : path_.points)
        bounds_ = bounds_.united(Rect::of(query.data_->translator.toPlane(point.cell)));
    return status;
}

void PathFollower::setDoors(std::span<const DoorState> doors) {
    doors_.assign(doors.begin(), doors.end());
    clearIn_.reset();
}

Cell PathFollower::stepStart() const { return path_.smoothed ? path_.points[next_ - 1].cell : position_; }

void PathFollower::moveTo(Cell cell) {
    if (cell == position_)
        return;
    const Lattice lattice(path_.shape);
    const bool mayBeOnPath = isOnPath_ && isOnAnyGrid(cell);
    isOnPath_ = false;
    std::optional<Direction> heading = request_ ? request_->startHeading : std::nullopt;
    bool isByLink = false;
    for (std::size_t i = next_; mayBeOnPath && !isOnPath_ && i < path_.points.size(); ++i) {
        const Waypoint to = path_.points[i];
        const Cell from = i == next_ ? stepStart() : path_.points[i - 1].cell;
        isOnPath_ = cell == to.cell ||
                    (to.link == kNoLink && liesBetween(lattice, from, cell, to.cell, path_.smoothed));
        isByLink = to.link != kNoLink;
        heading = isByLink ? heading : lattice.runDirection(from, to.cell); // A link keeps it.
        if (isOnPath_)
            next_ = cell == to.cell ? i + 1 : i;
    }
    if (request_ && isOnPath_ && (heading || isByLink))
        request_->startHeading = heading;
    else if (request_ && isOnAnyGrid(position_) && isOnAnyGrid(cell))
        request_->startHeading = lattice.runDirection(position_, cell);
    position_ = cell;
}

std::span<const Waypoint> PathFollower::ahead() const {
    return isOnPath_ ? std::span(path_.points).subspan(next_) : std::span<const Waypoint>();
}

std::optional<Waypoint> PathFollower::next() const {
    if (ahead().empty())
        return std::nullopt;
    const Waypoint to = ahead().front();
    const Lattice lattice(path_.shape);
    const auto run =
        path_.smoothed || to.link != kNoLink ? std::nullopt : lattice.runDirection(position_, to.cell);
    return run ? Waypoint{lattice.neighbour(position_, *run)} : to;
}

bool PathFollower::isClear(Query& query, std::span<const Cell> blocked) {
    if (!isOnPath_)
        return false;
    const Call call(*query.data_);
    const std::uint64_t now = call.revision().number;
    call->changes.catchUp(call.revision(), call->profile);
    const auto changes = call->changes.since(blocked.empty() ? clearIn_ : std::nullopt);
    const auto mayHaveChanged = [&](Rect area) {
        return std::ranges::any_of(
            changes, [&](const ChangeLog::Entry& entry) { return !entry.area.intersected(area).empty(); });
    };
    if (mayHaveChanged(bounds_)) {
        if (!checkDoorStates(call.world(), doors_))
            return false;
        call.startSearch(blocked, call->translator.toPlane(position_), doors_,
                         request_ && request_->cutsPastBlocked);
        Cell from = call->translator.toPlane(stepStart());
        if (next_ == path_.points.size() && !call->view.fits(from))
            return false;
        for (Waypoint& point : std::span(path_.points).subspan(next_)) {
            const Cell to = call->translator.toPlane(point.cell);
            if (mayHaveChanged(Rect::of(from).united(Rect::of(to))) &&
                !canStillTake(call->view, from, to, point.link, path_.smoothed))
                return false;
            from = to;
        }
    }
    clearIn_ = now;
    return true;
}

Result<PathStatus> PathFollower::repair(Query& query, std::span<const Cell> blocked) {
    if (!request_)
        return invalid("the follower has not been given a path to follow");
    if (path_.status == PathStatus::Found && isClear(query, blocked))
        return path_.status;
    // The lists are pointed to afresh, since a follower may have been copied or moved.
    PathRequest& request = *request_;
    request.start = position_;
    request.blocked = blocked;
    request.doors = doors_;
    request.goalCosts = goalCosts_;
    if (std::holds_alternative<std::span<const Cell>>(request.goal))
        request.goal = goals_;
    else if (std::holds_alternative<Tag>(request.goal))
        request.goal = Tag{goalName_};
    else if (std::holds_alternative<InZone>(request.goal))
        request.goal = InZone{goalName_};
    return find(query, request);
}

} // namespace navlib
