#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace navlib::detail {

/// Union-find over numbers from 0, in which a set's root is its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    void clear() { parents_.clear(); }
    std::uint32_t add() { return parents_.emplace_back(static_cast<std::uint32_t>(parents_.size())); }

    std::uint32_t rootOf(std::uint32_t member) {
        while (parents_[member] != member)
            member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void unite(std::uint32_t a, std::uint32_t b) {
        a = rootOf(a);
        b = rootOf(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

    struct Numbering {
        std::vector<std::uint32_t> setOf; ///< Sets count from 0, in the order of their lowest members.
        std::uint32_t count = 0;
    };

    Numbering number() && {
        Numbering result{std::move(parents_)};
        for (std::uint32_t i = 0; i < result.setOf.size(); ++i)
            result.setOf[i] = result.setOf[i] == i ? result.count++ : result.setOf[result.setOf[i]];
        return result;
    }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace navlib::detail
