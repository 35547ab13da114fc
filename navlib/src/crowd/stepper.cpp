#include "crowd/stepper.h"

namespace navlib::detail {
namespace {

using Turn = Agent::Turn;

// These two bound the stack, and the work that undoing can waste.
constexpr int kLongestPush = 64;
constexpr int kMostPushes = 4;
// What a choice loses against the best, in moves.
constexpr float kStayLoss = 1;
constexpr float kHindrance = 0.7F;
constexpr float kBookedLoss = 0.3F;
constexpr float kOccupiedLoss = 0.1F;
constexpr float kAstrayLoss = 1000;

/// Whether the step would be its third in a row between the same two cells.
bool wouldFlicker(const Ground& ground, const Agent& agent, Step step) {
    return step.to == agent.motion.from && agent.earlier.from == agent.cell &&
           agent.motion.start < agent.earlier.end + 1 && ground.now() < agent.motion.end + 1;
}

/// The cell that a pusher will want after this step, which is the worst to be pushed to.
CellId wantedNext(const Ground& ground, const Agent* pusher) {
    if (pusher == nullptr || pusher->rests())
        return kNoCell;
    const Corridor& corridor = ground.corridorOf(*pusher);
    if (corridor.window().costAt(ground.map.layout().cellOf(pusher->next.to)) < kInfinity)
        return ground.bestStep(*pusher, pusher->next.to).to;
    return corridor.ahead().size() > 2 ? corridor.ahead()[2].to : kNoCell;
}

/// An insertion sort, which keeps ties in the same order with any standard library.
template <class Choice> void sortByLoss(std::span<Choice> choices) {
    for (std::size_t i = 1; i < choices.size(); ++i) {
        for (std::size_t j = i; j > 0 && choices[j].loss < choices[j - 1].loss; --j)
            std::swap(choices[j], choices[j - 1]);
    }
}

} // namespace

void Stepper::run(std::span<const AgentIndex> order) {
    moved_.clear();
    for (const AgentIndex index : order) {
        Agent& agent = ground_.agents[index];
        // One that has nothing to do stays open to being pushed, whatever its rank.
        if (agent.turn != Turn::Open || (agent.wish.stays() && agent.yieldsTo == kNobody))
            continue;
        const std::size_t first = moved_.size();
        decide(agent, nullptr, 0);
        for (std::size_t i = moved_.size(); i-- > first;) // The pushed first, as they set the pace.
            startMotion(ground_.agents[moved_[i]]);
    }
    for (const AgentIndex index : moved_) {
        Agent& agent = ground_.agents[index];
        ground_.mark(agent, agent.cell, &Tenants::occupant, kNobody);
    }
    for (const AgentIndex index : moved_) {
        Agent& agent = ground_.agents[index];
        const int delay = agent.delay;
        ground_.setDelay(agent, 0);
        agent.cell = agent.next.to;
        ground_.setDelay(agent, delay);
        ground_.mark(agent, agent.cell, &Tenants::occupant, index);
        ground_.mark(agent, agent.cell, &Tenants::claimant, kNobody);
    }
}

bool Stepper::decide(Agent& agent, const Agent* pusher, int depth) {
    if (!agent.wish.stays() && attempt(agent, agent.wish, depth))
        return true;
    const AgentIndex blocker = agent.blocker;
    const bool insists = pusher == nullptr && (agent.wish.stays() || agent.yieldsTo != kNobody);
    if (!insists && ground_.graphOf(agent).fits(agent.cell)) {
        Choices choices;
        for (const Choice& choice : rank(agent, pusher, choices)) {
            if (choice.step.stays())
                break;
            if (choice.step.to != agent.wish.to && attempt(agent, choice.step, depth))
                break;
        }
    }
    agent.blocker = blocker;
    agent.turn = agent.turn == Turn::Moves ? Turn::Moves : Turn::Stays;
    return agent.turn == Turn::Moves;
}

std::span<const Stepper::Choice> Stepper::rank(const Agent& agent, const Agent* pusher, Choices& choices) {
    const Walker& walker = ground_.walkerOf(agent);
    const Layout& layout = ground_.map.layout();
    const bool guided = !agent.rests() && ground_.openWindow(agent);
    const Window& window = ground_.corridorOf(agent).window();
    const float unit = walker.unitAt(agent.cell);
    std::size_t count = 0;
    float least = kInfinity;
    Ground::forEachStep(walker.graph(), agent.cell, [&](Step step, float cost) {
        const float onward = guided ? window.costAt(layout.cellOf(step.to)) : kInfinity;
        // Nobody is pushed through a one-way cell or link, unless there is a way on from there.
        const bool isAstray = onward == kInfinity;
        if (count + 1 == choices.size() ||
            (isAstray && (pusher == nullptr || !Ground::canReturn(walker.graph(), agent.cell, step))))
            return;
        const float total = isAstray ? cost : onward + ground_.nearPriceOf(step, cost);
        least = isAstray ? least : std::min(least, total);
        choices[count++] = {step, isAstray ? -1 - std::min(cost / unit, 4.0F) / 8 : total};
    });
    const CellId inTheWay = wantedNext(ground_, pusher);
    for (Choice& choice : std::span(choices).first(count)) {
        const CellId to = choice.step.to;
        const AgentIndex booker = lookahead_.bookedBy(ground_, to, 1);
        choice.loss = choice.loss < 0 ? kAstrayLoss - choice.loss + (choice.step.isMove() ? 0.0F : 4.0F)
                                      : std::min((choice.loss - least) / unit, kAstrayLoss / 2);
        choice.loss += (to == inTheWay ? kHindrance : 0) +
                       (booker != kNobody && booker != agent.index ? kBookedLoss : 0) +
                       (ground_.isHeld(agent, to, &Tenants::occupant) ? kOccupiedLoss : 0);
    }
    if (pusher == nullptr)
        choices[count++] = {{agent.cell}, kStayLoss};
    sortByLoss(std::span(choices).first(count));
    return std::span(choices).first(count);
}

bool Stepper::attempt(Agent& agent, Step step, int depth) {
    if (wouldFlicker(ground_, agent, step) || !isFree(agent, step))
        return false;
    const std::size_t keep = moved_.size();
    moved_.push_back(agent.index);
    agent.next = step;
    agent.turn = Turn::Moves;
    ground_.mark(agent, step.to, &Tenants::claimant, agent.index);
    const bool fails = ground_.coversAny(agent, step.to, [&](CellId id) {
        const AgentIndex index = ground_.tenants[id].occupant;
        if (index == kNobody || ground_.agents[index].turn == Turn::Moves)
            return false;
        Agent& other = ground_.agents[index];
        if (other.turn == Turn::Open && depth < kLongestPush && other.pushes++ < kMostPushes &&
            decide(other, &agent, depth + 1))
            return false;
        other.pushes = std::min<std::uint8_t>(other.pushes, kMostPushes);
        agent.blocker = index;
        return true;
    });
    if (fails)
        undo(keep);
    return !fails;
}

// Each cell of a body counts as a small agent that takes the same step.
bool Stepper::isFree(Agent& agent, Step step) {
    const CellId shift = step.to - agent.cell;
    const bool isDiagonal = step.isMove() && step.direction % 2 == 1;
    return !ground_.coversAny(agent, step.to, [&](CellId id) {
        const Tenants& tenants = ground_.tenants[id];
        if (tenants.claimant != kNobody || (isDiagonal && crosses(agent, id - shift, step.direction)))
            return true;
        if (tenants.occupant == kNobody || tenants.occupant == agent.index)
            return false;
        const Agent& other = ground_.agents[tenants.occupant];
        if (other.turn == Turn::Stays)
            agent.blocker = other.index;
        return other.turn == Turn::Stays ||
               (other.turn == Turn::Moves && other.cell - other.next.to == shift);
    });
}

bool Stepper::crosses(const Agent& agent, CellId from, unsigned direction) const {
    const Layout& layout = ground_.map.layout();
    const CellId left = layout.neighbour(from, direction - 1);
    const CellId right = layout.neighbour(from, (direction + 1) % kDirectionCount);
    // Whether whoever is on one side cell is setting off for the other, or has yet to arrive from it.
    const auto joins = [&](CellId side, CellId otherSide) {
        const AgentIndex index = ground_.tenants[side].occupant;
        if (index == kNobody || index == agent.index)
            return false;
        const Agent& other = ground_.agents[index];
        const CellId across = other.cell + (otherSide - side);
        return (other.turn == Turn::Moves && other.next.to == across) ||
               (other.motion.from == across && !ground_.hasEnded(other.motion)) ||
               (other.earlier.from == across && other.turn == Turn::Moves &&
                !ground_.hasEnded(other.earlier));
    };
    return joins(left, right) || joins(right, left);
}

void Stepper::undo(std::size_t keep) {
    for (; moved_.size() > keep; moved_.pop_back()) {
        Agent& agent = ground_.agents[moved_.back()];
        ground_.mark(agent, agent.next.to, &Tenants::claimant, kNobody);
        agent.turn = Turn::Open;
    }
}

void Stepper::startMotion(Agent& agent) {
    const Walker& walker = ground_.walkerOf(agent);
    const Step step = agent.next;
    const double length = ground_.options.evenPace && step.isMove()
                              ? walker.graph().length(step.direction) / walker.graph().length(0)
                              : 1;
    const double start = std::max(agent.motion.end, ground_.now());
    double end = start + length / agent.options.speed;
    // Behind a slower agent it keeps that one's pace, so that their drawn bodies stay apart too.
    for (const CellId offset : walker.body)
        end = std::max(end, ground_.tenants[step.to + offset].clearAt);
    for (const CellId offset : walker.body)
        ground_.tenants.edit(agent.cell + offset).clearAt = end;
    agent.earlier = std::exchange(agent.motion, {agent.cell, step.direction, start, end});
    if (step.isMove())
        agent.heading = *ground_.map.embedding().toGrid(static_cast<Direction>(step.direction));
}

} // namespace navlib::detail
