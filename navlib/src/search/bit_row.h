#pragma once

#include <bit>
#include <cstdint>

namespace navlib::detail {

/// A row of bits in words that it does not own. A scan must be sure to meet what it looks for.
struct BitRow {
    static constexpr int kWordBits = 64;
    static constexpr std::uint64_t kAll = ~std::uint64_t{0};

    std::uint64_t* words;

    bool has(int bit) const { return (words[bit >> 6] >> (bit & 63) & 1) != 0; }

    /// From `first` to `last`, both included.
    void set(int first, int last) const {
        if (first > last)
            return;
        std::uint64_t bits = kAll << (first & 63);
        for (int word = first >> 6; word < last >> 6; ++word, bits = kAll)
            words[word] |= bits;
        words[last >> 6] |= bits & kAll >> (63 - (last & 63));
    }

    /// The first bit from `bit` on that is set.
    int nextSet(int bit) const {
        int word = bit >> 6;
        std::uint64_t bits = words[word] & kAll << (bit & 63);
        while (bits == 0)
            bits = words[++word];
        return word * kWordBits + std::countr_zero(bits);
    }

    /// The first that is clear, or a bit after `last` if none is up to there.
    int nextClear(int bit, int last) const {
        int word = bit >> 6;
        std::uint64_t bits = ~words[word] & kAll << (bit & 63);
        while (bits == 0 && word < last >> 6)
            bits = ~words[++word];
        return word * kWordBits + std::countr_zero(bits);
    }

    /// The last bit up to `bit` that is set.
    int previousSet(int bit) const {
        int word = bit >> 6;
        std::uint64_t bits = words[word] & kAll >> (63 - (bit & 63));
        while (bits == 0)
            bits = words[--word];
        return word * kWordBits + 63 - std::countl_zero(bits);
    }
};

} // namespace navlib::detail
