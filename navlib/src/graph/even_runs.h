#pragma once

#include "data/paged.h"
#include "graph/layout.h"

namespace navlib::detail {

/// One bit for each move that can be made both ways between two cells of equal cost, stored along
/// its line. So a run over even ground is checked 64 cells at a time.
class EvenRuns {
public:
    explicit EvenRuns(const Layout& layout)
        : layout_(layout), lineCount_(lineCountOf(layout)), words_(wordCountOf(layout)) {}

    /// Takes the graph's planes, which changed only inside `area`.
    void refresh(Rect area, const Paged<float>& costs, const Paged<DirectionMask>& out,
                 const Paged<DirectionMask>& in);

    /// Whether all moves from one cell to another are even. They are equal, or form a run.
    bool holds(Cell from, Cell to) const {
        if (from.y == to.y)
            return holdsAlongRow(from.y, std::min(from.x, to.x), std::max(from.x, to.x));
        const Cell top = from.y < to.y ? from : to;
        const Cell bottom = from.y < to.y ? to : from;
        const int slope = static_cast<int>(bottom.x > top.x) - static_cast<int>(bottom.x < top.x);
        std::size_t word = wordOf(top, slope);
        const auto toNextBand =
            static_cast<std::size_t>(std::ptrdiff_t{3} * lineCount_ + std::ptrdiff_t{kBits} * slope);
        return allSet(word, toNextBand, top.y, bottom.y);
    }

    std::size_t byteCount() const { return words_.byteCount(); }

private:
    static constexpr int kBits = 64;

    // Downward moves come first: for each band of 64 rows and each slope, a word for each line
    // that crosses the band. Eastward moves follow, row by row.
    static int lineCountOf(const Layout& layout) { return layout.width() + 2 * kBits; }
    static std::size_t wordsAlong(int cells) { return static_cast<std::size_t>(cells + kBits - 1) / kBits; }
    static std::size_t firstRowWord(const Layout& layout) {
        return 3 * wordsAlong(layout.height()) * lineCountOf(layout);
    }
    static std::size_t wordCountOf(const Layout& layout) {
        return firstRowWord(layout) + wordsAlong(layout.width()) * layout.height();
    }

    std::size_t wordOf(Cell cell, int slope) const {
        const int word =
            (cell.y / kBits * 3 + slope + 1) * lineCount_ + kBits + cell.x - slope * (cell.y % kBits);
        return static_cast<std::size_t>(word);
    }

    std::size_t rowWordOf(Cell cell) const {
        return firstRowWord(layout_) + wordsAlong(layout_.width()) * cell.y + cell.x / kBits;
    }

    bool holdsAlongRow(int y, int left, int right) const {
        return allSet(rowWordOf({left, y}), 1, left, right);
    }

    /// Whether bits `begin` to `end` of a line are set, given the word with the first of them.
    bool allSet(std::size_t word, std::size_t toNextWord, int begin, int end) const {
        std::uint64_t gaps = ~words_[word] >> (begin % kBits);
        int count = end - begin;
        for (int inWord = kBits - begin % kBits; count > inWord; inWord = kBits) {
            if (gaps != 0)
                return false;
            count -= inWord;
            word += toNextWord;
            gaps = ~words_[word];
        }
        return std::countr_zero(gaps) >= count;
    }

    Layout layout_;
    int lineCount_;
    Paged<std::uint64_t> words_;
};

} // namespace navlib::detail
