#pragma once

#include <QStringList>

#include <cstdint>
#include <vector>

namespace waypaint {

/// A delimited text, split into fields.
struct TableText {
    struct Token {
        QStringView text; ///< Into the text that was split; trimmed, and without its quotes.
        int line = 0;     ///< Where it is first seen.
        std::uint32_t count = 0;
    };

    struct Row {
        int line = 0;
        std::size_t fields = 0;            ///< With the empty ones at its end.
        std::vector<std::uint32_t> tokens; ///< Without those.
    };

    QChar separator;
    /// The first is the empty field. Equal fields share one, until there are too many to look up.
    std::vector<Token> tokens = {{}};
    std::vector<Row> rows = {}; ///< Blank lines are left out.
};

/// `path` is for errors.
TableText splitTable(QStringView text, const QString& path);

struct TableLabels {
    QStringList notes = {}; ///< What was removed.
    QString doubt = {};     ///< Why the table must be refused, if a line could be either numbering or cells.
};

/// Removes the titles above a grid and the numbering of its rows and columns.
TableLabels dropTableLabels(TableText& table);

/// Each token's number, or NaN. Whether the comma or the point marks decimals is told from the
/// tokens whose `count` is not 0; a number that could be read both ways is refused.
std::vector<double> tableNumbers(const TableText& table, const QString& path);

/// Whether the text is a number under either convention.
bool looksLikeNumber(QStringView text);

} // namespace waypaint
