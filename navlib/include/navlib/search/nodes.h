#pragma once

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <limits>
#include <memory>
#include <new>
#include <vector>

namespace navlib {

using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = ~NodeId{0};

/// What a search knows of one state.
struct Node {
    double g;
    NodeId parent;
    std::uint32_t generation : 31; ///< Belongs to the store.
    std::uint32_t closed : 1;

    static constexpr std::uint32_t kLastGeneration = (1U << 31) - 1;
    static constexpr Node fresh(std::uint32_t generation) {
        return {std::numeric_limits<double>::infinity(), kNoNode, generation & kLastGeneration, 0};
    }
};

/// Nodes for any hashable state, made on demand: memory follows the states touched.
template <class StateType, class Hash = std::hash<StateType>> class HashedNodes {
public:
    using State = StateType;

    void reset() {
        nodes_.clear();
        states_.clear();
    }

    /// The state's node, which is made if this search has none yet.
    NodeId touch(const State& state) {
        if (2 * nodes_.size() >= slots_.size())
            grow();
        const std::size_t slot = slotFor(state);
        if (!isLive(slot)) {
            slots_[slot] = static_cast<NodeId>(nodes_.size());
            nodes_.push_back(Node::fresh(0));
            states_.push_back({state, slot});
        }
        return slots_[slot];
    }

    Node& operator[](NodeId id) { return nodes_[id]; }
    const Node& operator[](NodeId id) const { return nodes_[id]; }
    State state(NodeId id) const { return states_[id].state; }
    std::size_t size() const { return nodes_.size(); }

private:
    struct Entry {
        State state;
        std::size_t slot;
    };

    // A slot counts only while its node points back at it, so `reset` need not clear the table.
    bool isLive(std::size_t slot) const {
        return slots_[slot] < states_.size() && states_[slots_[slot]].slot == slot;
    }

    std::size_t slotFor(const State& state) const {
        // Standard hashes of integers are the identity; the multiplication spreads them.
        const std::uint64_t mixed = static_cast<std::uint64_t>(Hash{}(state)) * 0x9E3779B97F4A7C15ULL;
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = static_cast<std::size_t>(mixed >> 32) & mask;
        while (isLive(slot) && !(states_[slots_[slot]].state == state))
            slot = (slot + 1) & mask;
        return slot;
    }

    void grow() {
        slots_.assign(slots_.empty() ? 1024 : 2 * slots_.size(), kNoNode);
        for (NodeId id = 0; id < states_.size(); ++id) {
            states_[id].slot = slotFor(states_[id].state);
            slots_[states_[id].slot] = id;
        }
    }

    std::vector<Node> nodes_;
    std::vector<Entry> states_;
    std::vector<NodeId> slots_;
};

/// Nodes for states numbered from 0, in one array that generation stamps save from clearing.
class DenseNodes {
public:
    using State = std::uint32_t;

    /// Makes room for states below `count`. Call it between searches.
    void reserve(std::size_t count) {
        if (count > count_)
            allocate(count);
    }

    void reset() {
        if (generation_ == Node::kLastGeneration)
            allocate(count_);
        ++generation_;
    }

    NodeId touch(State state) {
        if (!has(state))
            nodes_.get()[state] = Node::fresh(generation_);
        return state;
    }

    /// Whether this search has touched the state.
    bool has(State state) const { return nodes_.get()[state].generation == generation_; }

    Node& operator[](NodeId id) { return nodes_.get()[id]; }
    const Node& operator[](NodeId id) const { return nodes_.get()[id]; }
    static State state(NodeId id) { return id; }

private:
    struct Free {
        void operator()(Node* nodes) const { std::free(nodes); }
    };

    // With calloc the system supplies pages only where a search goes.
    void allocate(std::size_t count) {
        auto* nodes = static_cast<Node*>(std::calloc(count, sizeof(Node)));
        if (nodes == nullptr) {
#if defined(__cpp_exceptions)
            throw std::bad_alloc();
#else
            std::abort();
#endif
        }
        nodes_.reset(nodes);
        count_ = count;
        generation_ = 1; // Untouched nodes hold 0.
    }

    std::unique_ptr<Node, Free> nodes_;
    std::size_t count_ = 0;
    std::uint32_t generation_ = 0;
};

} // namespace navlib
