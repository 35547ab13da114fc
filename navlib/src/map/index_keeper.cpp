#include "map/index_keeper.h"

#include "graph/even_ground.h"

#include <random>

namespace navlib::detail {
namespace {

/// An index that is behind by this many edits on open ground steps aside.
constexpr std::uint64_t kFarBehind = 8;
/// Comparing graphs that differ in more cells would take longer than a small change may.
constexpr std::uint64_t kMostCellsBehind = 20000;

/// Whether a third of all paths are two straight runs over the cheapest ground. A* then finds the rest about
/// as quickly as an index would, while that has the longest separators to update.
bool isOpenGround(const Graph& graph, double leastCostPerLength) {
    constexpr int kSamples = 96;
    std::minstd_rand random; // NOLINT(cert-msc51-cpp): every peer must draw the same cells
    const auto draw = [&] {
        return graph.layout().cellOf(static_cast<CellId>(random() % graph.layout().size()));
    };
    int straight = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
        const Cell from = draw();
        const Cell to = draw();
        straight += static_cast<int>(graph.cost(graph.layout().idOf(from)) <= leastCostPerLength &&
                                     EvenGround(graph).findCorner(from, to));
    }
    return 3 * straight >= kSamples;
}

} // namespace

void IndexKeeper::reset(std::shared_ptr<const Index> index, Age age, std::size_t budget, const Graph& graph) {
    serving_ = std::make_unique<Track>();
    serving_->index = std::move(index);
    serving_->age = age;
    replacement_ = nullptr;
    shortcuts_ = nullptr;
    refused_.reset();
    budget_ = budget;
    if (!serving_->index)
        giveUp(graph);
}

Steps IndexKeeper::nextRevision(Track& track, std::shared_ptr<const Graph> graph, Age age,
                                Dissection::Renew renew, Workers& workers) {
    if (track.index)
        co_await track.builder.planUpdate(track.index, graph, {budget_, true}, renew, workers);
    else // With room to grow, or it would soon be baked again.
        co_await track.builder.plan(graph, {budget_ - budget_ / 8, true}, workers);
    co_await track.builder.fill(workers);
    track.index = track.builder.take();
    track.age = age;
    ++track.rounds;
}

void IndexKeeper::serve(const std::shared_ptr<const Graph>& graph, Age age, Effort& left) {
    Track& track = *serving_;
    while (left > 0 && track.index && !track.describes(*graph)) {
        // Steps that throw are not put back.
        Steps steps = track.steps.isDone()
                          ? nextRevision(track, graph, age, Dissection::Renew::Small, *alone_)
                          : std::move(track.steps);
        steps.advance(left);
        track.steps = std::move(steps);
    }
}

void IndexKeeper::replace(const std::shared_ptr<const Graph>& graph, Age age, Effort left) {
    if (!replacement_) {
        replacement_ = std::make_unique<Track>();
        replacement_->index = serving_->index;
    }
    while (left > 0) {
        Track& track = *replacement_;
        const auto renew = track.rounds == 0 ? Dissection::Renew::All : Dissection::Renew::Small;
        const bool isFresh = track.rounds == 0 && !track.index;
        Steps steps =
            track.steps.isDone() ? nextRevision(track, graph, age, renew, *alone_) : std::move(track.steps);
        if (!steps.advance(left)) {
            track.steps = std::move(steps);
        } else if (!track.index) {
            replacement_ = nullptr;
            if (isFresh)
                giveUp(*graph);
            else
                serving_ = std::make_unique<Track>();
            return;
        } else if (!serving_->index || track.age.edits >= serving_->age.edits ||
                   age.edits - track.age.edits <= 2) {
            serving_ = std::move(replacement_);
            return serve(graph, age, left);
        }
    }
}

void IndexKeeper::giveUp(const Graph& graph) { refused_ = {graph.positionCount(), graph.links().size()}; }

bool IndexKeeper::wantsReplacement(const Graph& graph) const {
    if (serving_->index)
        return replacement_ || serving_->index->dissection().isSpoilt();
    return budget_ > 0 && (!refused_ || 4 * graph.positionCount() < 3 * refused_->first ||
                           4 * graph.links().size() < 3 * refused_->second);
}

bool IndexKeeper::isBehind(const Graph& graph) const {
    return (serving_->index && !serving_->describes(graph)) || wantsReplacement(graph);
}

BakedProfile IndexKeeper::advance(const std::shared_ptr<const Graph>& graph, Age age, Effort effort,
                                  bool idle) {
    // On open ground an index saves little, so it gets little.
    const bool savesLittle = !idle && effort > 0 && isOpenGround(*graph, leastCostPerLength(*graph));
    if (savesLittle && serving_->index && age.edits - serving_->age.edits > kFarBehind)
        serving_ = std::make_unique<Track>();
    Effort left = savesLittle ? effort / 4 : std::max(effort - shortcutsEffort_, effort / 2);
    serve(graph, age, left);
    if (savesLittle) {
        replacement_ = nullptr;
    } else if (effort > 0 && wantsReplacement(*graph)) {
        // Beside an index that serves, there is no hurry. Each round gets more, to overtake any stream of
        // edits.
        const Effort least = effort / 24 * std::min(1 + 3 * (replacement_ ? replacement_->rounds : 0), 12);
        replace(graph, age, std::max(idle || !serving_->index ? left : left - effort * 2 / 3, least));
    }
    return describe(graph, age);
}

BakedProfile IndexKeeper::finish(const std::shared_ptr<const Graph>& graph, Age age, Workers& workers) {
    replacement_ = nullptr;
    serving_->steps = {};
    if (serving_->index && !serving_->describes(*graph))
        workers.finish(nextRevision(*serving_, graph, age, Dissection::Renew::All, workers));
    if (!serving_->index && wantsReplacement(*graph))
        workers.finish(nextRevision(*serving_, graph, age, Dissection::Renew::All, workers));
    if (!serving_->index)
        giveUp(*graph);
    return describe(graph, age);
}

BakedProfile IndexKeeper::describe(const std::shared_ptr<const Graph>& graph, Age age) {
    const std::shared_ptr<const Index>& index = serving_->index;
    const bool isCurrent = serving_->describes(*graph);
    const bool isNear = index && !isCurrent && age.cells - serving_->age.cells <= kMostCellsBehind;
    shortcutsEffort_ = 0;
    shortcuts_ = isNear ? Shortcuts::find(index, *graph, shortcuts_.get(), shortcutsEffort_) : nullptr;

    BakedProfile baked{.graph = graph,
                       .leastCostPerLength = leastCostPerLength(*graph),
                       .index = isCurrent || shortcuts_ ? index : nullptr,
                       .shortcuts = shortcuts_,
                       .memory = {.graphBytes = graph->byteCount()}};
    baked.isOpenGround = !baked.index && budget_ > 0 && isOpenGround(*graph, baked.leastCostPerLength);
    if (index) {
        baked.memory.indexBytes = index->byteCount();
        baked.memory.spareBytes = index->spareBytes() + serving_->builder.scratchBytes();
        baked.memory.index = index->kind();
    }
    return baked;
}

} // namespace navlib::detail
