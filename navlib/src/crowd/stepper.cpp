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
bool wouldFlicker(const CrowdState& crowd, const Agent& agent, Step step) {
    return step.to == agent.motion.from && agent.earlier.from == agent.cell &&
           agent.motion.start < agent.earlier.end + 1 && crowd.now() < agent.motion.end + 1;
}

/// The cell that a pusher will want after this step, which is the worst to be pushed to.
CellId wantedNext(const CrowdState& crowd, const Agent* pusher) {
    if (pusher == nullptr || pusher->rests())
        return kNoCell;
    const Corridor& corridor = crowd.corridorOf(*pusher);
    if (corridor.window().costAt(crowd.map.layout().cellOf(pusher->next.to)) < kInfinity)
        return crowd.bestStep(*pusher, pusher->next.to).to;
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
        Agent& agent = crowd_.agents[index];
        // One that has nothing to do stays open to being pushed, whatever its rank.
        if (agent.turn != Turn::Open || (agent.wish.stays() && agent.yieldsTo == kNobody))
            continue;
        const std::size_t first = moved_.size();
        decide(agent, nullptr, 0);
        for (std::size_t i = moved_.size(); i-- > first;) // The pushed first, as they set the pace.
            startMotion(crowd_.agents[moved_[i]]);
    }
    for (const AgentIndex index : moved_) {
        Agent& agent = crowd_.agents[index];
        crowd_.mark(agent, agent.cell, &CellHolders::occupant, kNobody);
    }
    for (const AgentIndex index : moved_) {
        Agent& agent = crowd_.agents[index];
        const int delay = agent.delay;
        crowd_.setDelay(agent, 0);
        agent.cell = agent.next.to;
        crowd_.setDelay(agent, delay);
        crowd_.mark(agent, agent.cell, &CellHolders::occupant, index);
        crowd_.mark(agent, agent.cell, &CellHolders::claimant, kNobody);
    }
}

bool Stepper::decide(Agent& agent, const Agent* pusher, int depth) {
    if (!agent.wish.stays() && attempt(agent, agent.wish, depth))
        return true;
    const AgentIndex blocker = agent.blocker;
    const bool insists = pusher == nullptr && (agent.wish.stays() || agent.yieldsTo != kNobody);
    if (!insists && crowd_.graphOf(agent).fits(agent.cell)) {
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
    const AgentKind& kind = crowd_.kindOf(agent);
    const Layout& layout = crowd_.map.layout();
    const bool guided = !agent.rests() && crowd_.openWindow(agent);
    const Window& window = crowd_.corridorOf(agent).window();
    const float unit = kind.unitAt(agent.cell);
    std::size_t count = 0;
    float least = kInfinity;
    CrowdState::forEachStep(kind.graph(), agent.cell, [&](Step step, float cost) {
        const float onward = guided ? window.costAt(layout.cellOf(step.to)) : kInfinity;
        // Nobody is pushed through a one-way cell or link, unless there is a way on from there.
        const bool isAstray = onward == kInfinity;
        if (count + 1 == choices.size() ||
            (isAstray && (pusher == nullptr || !CrowdState::canReturn(kind.graph(), agent.cell, step))))
            return;
        const float total = isAstray ? cost : onward + crowd_.nearPriceOf(step, cost);
        least = isAstray ? least : std::min(least, total);
        choices[count++] = {step, isAstray ? -1 - std::min(cost / unit, 4.0F) / 8 : total};
    });
    const CellId inTheWay = wantedNext(crowd_, pusher);
    for (Choice& choice : std::span(choices).first(count)) {
        const CellId to = choice.step.to;
        const AgentIndex booker = lookahead_.bookedBy(crowd_, to, 1);
        choice.loss = choice.loss < 0 ? kAstrayLoss - choice.loss + (choice.step.isMove() ? 0.0F : 4.0F)
                                      : std::min((choice.loss - least) / unit, kAstrayLoss / 2);
        choice.loss += (to == inTheWay ? kHindrance : 0) +
                       (booker != kNobody && booker != agent.index ? kBookedLoss : 0) +
                       (crowd_.isHeld(agent, to, &CellHolders::occupant) ? kOccupiedLoss : 0);
    }
    if (pusher == nullptr)
        choices[count++] = {{agent.cell}, kStayLoss};
    sortByLoss(std::span(choices).first(count));
    return std::span(choices).first(count);
}

bool Stepper::attempt(Agent& agent, Step step, int depth) {
    if (wouldFlicker(crowd_, agent, step) || !isFree(agent, step))
        return false;
    const std::size_t keep = moved_.size();
    moved_.push_back(agent.index);
    agent.next = step;
    agent.turn = Turn::Moves;
    crowd_.mark(agent, step.to, &CellHolders::claimant, agent.index);
    const bool fails = crowd_.coversAny(agent, step.to, [&](CellId id) {
        const AgentIndex index = crowd_.holders[id].occupant;
        if (index == kNobody || crowd_.agents[index].turn == Turn::Moves)
            return false;
        Agent& other = crowd_.agents[index];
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
    return !crowd_.coversAny(agent, step.to, [&](CellId id) {
        const CellHolders& holders = crowd_.holders[id];
        if (holders.claimant != kNobody || (isDiagonal && crosses(agent, id - shift, step.direction)))
            return true;
        if (holders.occupant == kNobody || holders.occupant == agent.index)
            return false;
        const Agent& other = crowd_.agents[holders.occupant];
        if (other.turn == Turn::Stays)
            agent.blocker = other.index;
        return other.turn == Turn::Stays ||
               (other.turn == Turn::Moves && other.cell - other.next.to == shift);
    });
}

bool Stepper::crosses(const Agent& agent, CellId from, unsigned direction) const {
    const Layout& layout = crowd_.map.layout();
    const CellId left = layout.neighbour(from, direction - 1);
    const CellId right = layout.neighbour(from, (direction + 1) % kDirectionCount);
    // Whether whoever is on one side cell is setting off for the other, or has yet to arrive from it.
    const auto joins = [&](CellId side, CellId otherSide) {
        const AgentIndex index = crowd_.holders[side].occupant;
        if (index == kNobody || index == agent.index)
            return false;
        const Agent& other = crowd_.agents[index];
        const CellId across = other.cell + (otherSide - side);
        return (other.turn == Turn::Moves && other.next.to == across) ||
               (other.motion.from == across && !crowd_.hasEnded(other.motion)) ||
               (other.earlier.from == across && other.turn == Turn::Moves && !crowd_.hasEnded(other.earlier));
    };
    return joins(left, right) || joins(right, left);
}

void Stepper::undo(std::size_t keep) {
    for (; moved_.size() > keep; moved_.pop_back()) {
        Agent& agent = crowd_.agents[moved_.back()];
        crowd_.mark(agent, agent.next.to, &CellHolders::claimant, kNobody);
        agent.turn = Turn::Open;
    }
}

void Stepper::startMotion(Agent& agent) {
    const AgentKind& kind = crowd_.kindOf(agent);
    const Step step = agent.next;
    const double length = crowd_.options.evenPace && step.isMove()
                              ? kind.graph().length(step.direction) / kind.graph().length(0)
                              : 1;
    const double start = std::max(agent.motion.end, crowd_.now());
    double end = start + length / agent.options.speed;
    // Behind a slower agent it keeps that one's pace, so that their drawn bodies stay apart too.
    for (const CellId offset : kind.body)
        end = std::max(end, crowd_.holders[step.to + offset].clearAt);
    for (const CellId offset : kind.body)
        crowd_.holders.edit(agent.cell + offset).clearAt = end;
    agent.earlier = std::exchange(agent.motion, {agent.cell, step.direction, start, end});
    if (step.isMove())
        agent.heading = *crowd_.map.embedding().toGrid(static_cast<Direction>(step.direction));
}

} // namespace navlib::detail
