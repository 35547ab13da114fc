#include "graph/even_runs.h"

namespace navlib::detail {

void EvenRuns::refresh(Rect area, const float* costs, const DirectionMask* out, const DirectionMask* in) {
    for (const Direction direction :
         {Direction::East, Direction::SouthEast, Direction::South, Direction::SouthWest}) {
        const auto d = static_cast<unsigned>(direction);
        const Cell step = stepOf(direction);
        const Rect starts = area.intersected(layout_.bounds())
                                .intersected({-step.x, -step.y, layout_.width(), layout_.height()});
        for (int y = starts.y; y < starts.bottom(); ++y) {
            const CellId first = layout_.idOf({starts.x, y});
            const float* here = costs + first;
            const float* there = costs + layout_.neighbour(first, d);
            const auto isEven = [=, leaving = out + first, entering = in + first](int i) {
                return static_cast<std::uint64_t>((leaving[i] & entering[i]) >> d &
                                                  static_cast<int>(here[i] == there[i]));
            };
            const auto store = [](std::uint64_t& word, int bit, std::uint64_t value) {
                word = (word & ~(std::uint64_t{1} << bit)) | value << bit;
            };
            if (direction == Direction::East) {
                std::uint64_t* row = &words_[rowWordOf({0, y})];
                for (int x = starts.x; x < starts.right(); ++x)
                    store(row[x / kBits], x % kBits, isEven(x - starts.x));
            } else {
                std::uint64_t* lines = &words_[wordOf({starts.x, y}, step.x)];
                for (int i = 0; i < starts.width; ++i)
                    store(lines[i], y % kBits, isEven(i));
            }
        }
    }
}

} // namespace navlib::detail
