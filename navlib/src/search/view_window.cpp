#include "search/view_window.h"

#include <cstring>

namespace navlib::detail {

void ViewWindow::begin(const Sight& sight, Cell viewer, double radius) {
    const Grid& grid = sight.grid();
    sight_ = &sight;
    viewer_ = viewer;
    squaredRadius_ = squaredRadius(std::min<double>(radius, grid.width + grid.height));
    reach_ = static_cast<int>(std::sqrt(static_cast<double>(squaredRadius_)));
    bounds_ = Rect::of(viewer).grown(reach_).intersected(grid.bounds());
    wordCount_ = static_cast<std::size_t>(bounds_.width + 1) / BitRow::kWordBits + 1;
    const auto rows = static_cast<std::size_t>(bounds_.height);
    words_.resize(std::max(words_.size(), rows * kKinds * wordCount_));
    halfWidths_.resize(std::max(halfWidths_.size(), rows));
    bytes_.resize(std::max(bytes_.size(), wordCount_ * BitRow::kWordBits));
    top_ = bottom_ = viewer.y;
    loadRow(viewer.y);
}

void ViewWindow::loadRow(int y) {
    const std::int64_t rise = sight_->lattice().isHex() ? 0 : y - viewer_.y;
    halfWidths_[y - bounds_.y] = static_cast<int>(
        std::sqrt(static_cast<double>(static_cast<std::int64_t>(squaredRadius_) - rise * rise)));
    const Cell first{bounds_.x, y, viewer_.floor};
    const std::span values = std::span(bytes_).subspan(1, static_cast<std::size_t>(bounds_.width));
    const BitRow opaque = row(Bits::Opaque, y);
    const BitRow stops = row(Bits::Stops, y);
    const BitRow below = row(Bits::Below, y);
    const BitRow shut = row(Bits::Shut, y);
    const BitRow seen = row(Bits::Seen, y);
    sight_->readOpaque(first, values);
    if (y == viewer_.y)
        values[viewer_.x - bounds_.x] = 0; // One who stands in a wall sees out of it.
    pack(0xFF, opaque);
    opaque.words[0] |= 1;
    opaque.words[wordCount_ - 1] |= BitRow::kAll << (bounds_.width + 1) % BitRow::kWordBits;
    const bool hasThinWalls = sight_->hasThinWalls();
    if (hasThinWalls) {
        sight_->readSides(first, values);
        pack(maskOf(Direction::East), stops);
        pack(maskOf(Direction::South), below);
    }
    const BitRow between = y > viewer_.y ? row(Bits::Below, y - 1) : below;
    for (std::size_t i = 0, count = wordCount_; i < count; ++i) {
        const std::uint64_t walls = opaque.words[i];
        const std::uint64_t next = i + 1 < count ? opaque.words[i + 1] : 1;
        stops.words[i] = (hasThinWalls ? stops.words[i] : 0) | walls | walls >> 1 | next << 63;
        shut.words[i] = (hasThinWalls ? between.words[i] : 0) | walls;
        seen.words[i] = 0;
    }
}

// Sets a bit for each of `bytes_` that has any of the mask, eight at a time.
void ViewWindow::pack(std::uint8_t mask, BitRow bits) const {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    constexpr std::uint64_t kLowBits = 0x7F * kEachByte;
    constexpr std::uint64_t kGather = 0x0002040810204081; // Moves each byte's top bit into the top byte.
    const std::uint8_t* bytes = bytes_.data();
    for (int column = 0, word = 0, end = bounds_.width + 2; column < end; ++word) {
        std::uint64_t packed = 0;
        for (int shift = 0; shift < BitRow::kWordBits && column < end; shift += 8, column += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, bytes + column, sizeof eight);
            static_assert(std::endian::native == std::endian::little);
            eight &= mask * kEachByte;
            packed |= ((((eight & kLowBits) + kLowBits) | eight) & ~kLowBits) * kGather >> 56 << shift;
        }
        bits.words[word] = packed;
    }
}

void ViewWindow::findBoundingWalls(int y, BitRow walls) {
    const auto openAround = [&](std::size_t word) {
        std::uint64_t bits = 0;
        for (int near = std::max(top_, y - 1); near <= std::min(bottom_, y + 1); ++near)
            bits |= row(Bits::Seen, near).words[word] & ~row(Bits::Opaque, near).words[word];
        return bits;
    };
    std::fill_n(walls.words, wordCount_, 0);
    const int half = halfWidths_[y - bounds_.y];
    walls.set(std::max(1, columnOf(viewer_.x) - half), std::min(bounds_.width, columnOf(viewer_.x) + half));
    const bool isPlain = !sight_->lattice().isHex() && !sight_->hasThinWalls();
    std::uint64_t left = 0;
    std::uint64_t here = openAround(0);
    for (std::size_t i = 0; i < wordCount_; ++i) {
        const std::uint64_t right = i + 1 < wordCount_ ? openAround(i + 1) : 0;
        walls.words[i] &=
            row(Bits::Opaque, y).words[i] & (left >> 63 | here << 1 | here | here >> 1 | right << 63);
        left = std::exchange(here, right);
        for (std::uint64_t bits = isPlain ? 0 : walls.words[i] & ~row(Bits::Seen, y).words[i]; bits != 0;
             bits &= bits - 1) {
            const int column = static_cast<int>(i) * BitRow::kWordBits + std::countr_zero(bits);
            if (!boundsOpenCell({bounds_.x + column - 1, y, viewer_.floor}))
                walls.words[i] ^= bits & ~(bits - 1);
        }
    }
}

bool ViewWindow::boundsOpenCell(Cell wall) {
    const Lattice& lattice = sight_->lattice();
    const auto isSeenAndOpen = [&](Cell cell) {
        return cell.y >= top_ && cell.y <= bottom_ && row(Bits::Seen, cell.y).has(columnOf(cell.x)) &&
               !row(Bits::Opaque, cell.y).has(columnOf(cell.x));
    };
    bool bounds = false;
    forEachDirection(lattice.directions(), [&](unsigned d) {
        bounds = bounds || lattice.canMove(wall, static_cast<Direction>(d), Corners::Always, isSeenAndOpen,
                                           [&](Edge edge) { return sight_->isBarred(edge); });
    });
    return bounds && lattice.squaredDistance(lattice.offset(viewer_, wall)) <= squaredRadius_;
}

void ViewWindow::list(std::vector<Cell>& cells) {
    load(top_ - 1);
    load(bottom_ + 1);
    std::size_t count = 0;
    for (int y = top_; y <= bottom_; ++y) {
        const BitRow shown = row(Bits::Shut, y); // Sight has done with it.
        findBoundingWalls(y, shown);
        for (std::size_t i = 0; i < wordCount_; ++i)
            count += static_cast<std::size_t>(std::popcount(shown.words[i] |= row(Bits::Seen, y).words[i]));
    }
    cells.resize(count);
    Cell* next = cells.data();
    for (int y = top_, floor = viewer_.floor; y <= bottom_; ++y) {
        for (std::size_t i = 0; i < wordCount_; ++i) {
            const int x = bounds_.x - 1 + static_cast<int>(i) * BitRow::kWordBits;
            for (std::uint64_t bits = row(Bits::Shut, y).words[i]; bits != 0; bits &= bits - 1)
                *next++ = {x + std::countr_zero(bits), y, floor};
        }
    }
}

} // namespace navlib::detail
