#include "graph/even_runs.h"

namespace navlib::detail {

void EvenRuns::refresh(Rect area, const Paged<float>& costs, const Paged<DirectionMask>& out,
                       const Paged<DirectionMask>& in) {
    std::vector<float> here;
    std::vector<float> there;
    std::vector<DirectionMask> leaving;
    std::vector<DirectionMask> entering;
    std::vector<std::uint64_t> words;
    const auto load = [](const auto& plane, std::size_t first, int count, auto& values) {
        values.resize(static_cast<std::size_t>(count));
        plane.read(first, values);
    };
    const auto store = [](std::uint64_t& word, int bit, std::uint64_t value) {
        word = (word & ~(std::uint64_t{1} << bit)) | value << bit;
    };
    for (const Direction direction :
         {Direction::East, Direction::SouthEast, Direction::South, Direction::SouthWest}) {
        const auto d = static_cast<unsigned>(direction);
        const Cell step = stepOf(direction);
        const Rect starts = area.intersected(layout_.bounds())
                                .intersected({-step.x, -step.y, layout_.width(), layout_.height()});
        for (int y = starts.y; y < starts.bottom(); ++y) {
            const CellId first = layout_.idOf({starts.x, y});
            load(costs, first, starts.width, here);
            load(costs, layout_.neighbour(first, d), starts.width, there);
            load(out, first, starts.width, leaving);
            load(in, first, starts.width, entering);
            const auto isEven = [d, a = here.data(), b = there.data(), from = leaving.data(),
                                 to = entering.data()](int i) {
                return static_cast<std::uint64_t>((from[i] & to[i]) >> d & static_cast<int>(a[i] == b[i]));
            };
            const bool alongRow = direction == Direction::East;
            const std::size_t firstWord = alongRow ? rowWordOf({starts.x, y}) : wordOf({starts.x, y}, step.x);
            const int skipped = starts.x % kBits;
            load(words_, firstWord,
                 alongRow ? static_cast<int>(wordsAlong(skipped + starts.width)) : starts.width, words);
            if (alongRow) {
                for (int i = 0; i < starts.width; ++i)
                    store(words[(skipped + i) / kBits], (skipped + i) % kBits, isEven(i));
            } else {
                for (int i = 0; i < starts.width; ++i)
                    store(words[i], y % kBits, isEven(i));
            }
            words_.write(firstWord, words);
        }
    }
}

} // namespace navlib::detail
