#include "formats/level_file/row_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

namespace waypaint {
namespace {

constexpr std::size_t kWidestPicture =
    256; ///< Up to this width a mask has no counts, and looks like the map.
constexpr std::size_t kAlwaysReadable = 1024; ///< A row's text this short is never packed.

std::size_t packedSize(std::size_t cells, RowKind kind) {
    return kind == RowKind::Mask ? (cells + 7) / 8 : cells;
}

/// Writes runs from `out` on, and gives their end, or null once they pass `limit`. `limit` has room
/// for one more run after it.
char* writeRuns(char* out, const char* limit, std::span<const std::uint8_t> row, RowKind kind) {
    // Counting the runs is many times as quick as writing them, and tells that noise cannot fit.
    int changes = 0;
    for (std::size_t x = 1; x < row.size(); ++x)
        changes += row[x] != row[x - 1] ? 1 : 0;
    if (std::ptrdiff_t{changes} * (kind == RowKind::Mask ? 1 : 2) > limit - out)
        return nullptr;
    const auto number = [&](std::ptrdiff_t value) { out = std::to_chars(out, out + 5, value).ptr; };
    const bool picture = kind == RowKind::Mask && row.size() <= kWidestPicture;
    for (auto run = row.begin(); run != row.end();) {
        const std::uint8_t value = *run;
        const auto next =
            picture ? run + 1 : std::find_if(run, row.end(), [=](auto v) { return v != value; });
        if (kind == RowKind::Mask) {
            if (next - run > 1)
                number(next - run);
            *out++ = value != 0 ? '#' : '.';
        } else {
            if (run != row.begin())
                *out++ = ' ';
            number(value);
            if (next - run > 1) {
                *out++ = '*';
                number(next - run);
            }
        }
        if (out > limit)
            return nullptr;
        run = next;
    }
    return out;
}

QByteArray packRow(std::span<const std::uint8_t> row, RowKind kind) {
    if (kind == RowKind::Bytes)
        return QByteArrayView(row.data(), std::ssize(row)).toByteArray();
    std::vector<std::uint8_t> bits(packedSize(row.size(), kind));
    for (std::size_t x = 0; x < row.size(); ++x)
        bits[x / 8] |= static_cast<std::uint8_t>(static_cast<unsigned>(row[x] != 0) << (x % 8));
    return packRow(bits, RowKind::Bytes);
}

bool unpackRow(const QByteArray& base64, std::span<std::uint8_t> row, RowKind kind) {
    const auto bytes = QByteArray::fromBase64Encoding(base64, QByteArray::AbortOnBase64DecodingErrors);
    if (!bytes || static_cast<std::size_t>(bytes.decoded.size()) != packedSize(row.size(), kind))
        return false;
    const char* packed = bytes.decoded.constData();
    if (kind == RowKind::Bytes) {
        std::copy_n(packed, row.size(), row.begin());
        return true;
    }
    for (std::size_t x = 0; x < row.size(); ++x)
        row[x] = static_cast<std::uint8_t>(packed[x / 8]) >> (x % 8) & 1;
    return true;
}

template <class Value> struct RowRun {
    Value value = 0;
    std::size_t count = 1;
};

/// Gives the end of the run that starts at `at`, or null.
template <class Value>
const char* readRun(const char* at, const char* end, RowKind kind, RowRun<Value>& run) {
    if (kind == RowKind::Mask) {
        const auto [symbol, error] = std::from_chars(at, end, run.count);
        if (error == std::errc::result_out_of_range || symbol == end || (*symbol != '#' && *symbol != '.'))
            return nullptr;
        run.value = *symbol == '#' ? 1 : 0;
        return symbol + 1;
    }
    auto read = std::from_chars(at, end, run.value);
    if (read.ec == std::errc{} && read.ptr != end && *read.ptr == '*')
        read = std::from_chars(read.ptr + 1, end, run.count);
    if (read.ec != std::errc{})
        return nullptr;
    return std::find_if(read.ptr, end, [](char c) { return c != ' '; });
}

template <class Value> bool readRuns(const QByteArray& text, std::span<Value> row, RowKind kind) {
    for (const char* at = text.begin(); at != text.end();) {
        RowRun<Value> run;
        at = readRun(at, text.end(), kind, run);
        if (at == nullptr || run.count > row.size())
            return false;
        std::fill_n(row.begin(), run.count, run.value);
        row = row.subspan(run.count);
    }
    return row.empty();
}

} // namespace

void appendRowText(QByteArray& text, std::span<const std::uint8_t> row, RowKind kind) {
    constexpr std::size_t kLongestRun = 16;
    const std::size_t limit = std::max(kAlwaysReadable, packedSize(row.size(), kind) * 4 / 3);
    std::vector<char> runs(limit + kLongestRun);
    if (const char* end = writeRuns(runs.data(), runs.data() + limit, row, kind))
        text.append(runs.data(), end - runs.data());
    else
        text.append('=').append(packRow(row, kind).toBase64());
}

bool parseRowText(const QByteArray& text, std::span<std::uint8_t> row, RowKind kind) {
    return text.startsWith('=') ? unpackRow(text.sliced(1), row, kind) : readRuns(text, row, kind);
}

void appendRowText(QByteArray& text, std::span<const double> row) {
    std::array<char, 32> digits{};
    for (auto run = row.begin(); run != row.end();) {
        const auto next = std::find_if(run + 1, row.end(), [&](double cost) { return cost != *run; });
        if (run != row.begin())
            text += ' ';
        text.append(digits.data(), std::to_chars(&digits.front(), &digits.back(), *run).ptr - digits.data());
        if (next - run > 1)
            text += '*' + QByteArray::number(static_cast<int>(next - run));
        run = next;
    }
}

bool parseRowText(const QByteArray& text, std::span<double> row) {
    return readRuns(text, row, RowKind::Bytes);
}

} // namespace waypaint
