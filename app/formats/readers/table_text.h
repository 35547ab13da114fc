#pragma once

#include "formats/io/json_in.h"

#include <QStringList>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace waypaint {

/// Rows of fields, from a delimited text, rows of characters or JSON arrays.
struct TableText {
    struct Token {
        qsizetype start = 0; ///< In `pool`.
        int size = 0;
        int line = 0; ///< Where it is first seen.
        std::uint32_t count = 0;
    };

    struct Row {
        int line = 0;
        std::vector<std::uint32_t> tokens = {};

        bool isFilled() const { return std::ranges::any_of(tokens, std::identity()); }
    };

    QString path;
    QChar separator = {}; ///< Null unless a spreadsheet may have saved it, with labels and padding.
    const char* lineWord = "line";
    /// The first is the empty field. Equal fields share one, until there are too many to look up.
    std::vector<Token> tokens = {{}};
    std::vector<Row> rows = {};
    QString pool = {};

    QStringView text(std::size_t token) const {
        return QStringView(pool).sliced(tokens[token].start, tokens[token].size);
    }
    [[noreturn]] void fail(int line, const QString& cause) const;
};

/// Blank lines are left out.
TableText splitTable(QString text, const QString& path);
/// `json` is a list of rows, each a list of fields or a text of characters.
TableText tableOfJson(const JsonIn& json);

/// Removes the titles above a grid and the numbering of its rows and columns. Gives a note for each.
QStringList dropTableLabels(TableText& table);
/// Throws if the first row or column could as well number the others as hold cells.
void refuseLoneNumbering(const TableText& table);

/// Each token's number, or NaN. Whether the comma or the point marks decimals is told from the
/// tokens whose `count` is not 0; a number that could be read both ways is refused.
std::vector<double> tableNumbers(const TableText& table);

/// Whether the text is a number under either convention.
bool looksLikeNumber(QStringView text);

} // namespace waypaint
