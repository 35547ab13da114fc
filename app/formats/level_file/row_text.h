#pragma once

#include <QByteArray>

#include <cstdint>
#include <span>

namespace waypaint {

enum class RowKind : std::uint8_t {
    Mask,  ///< 0 or 1 in each cell: "##..#", or with counts "2#2.#".
    Bytes, ///< 0 to 255: "0*12 255*3 17".
};

/// Appends a row's text, which needs no escaping in JSON. A long and noisy row is "=" and base64,
/// which bounds the largest level's file at 1.7 GB.
void appendRowText(QByteArray& text, std::span<const std::uint8_t> row, RowKind kind);

/// False unless the text is well formed and gives exactly the row's cells.
bool parseRowText(const QByteArray& text, std::span<std::uint8_t> row, RowKind kind);

/// The same for costs, as numbers with counts: "0*12 2.75 1e+05". Each reads back exactly.
void appendRowText(QByteArray& text, std::span<const double> row);
bool parseRowText(const QByteArray& text, std::span<double> row);

} // namespace waypaint
