#include "formats/readers/table_text.h"

#include <QObject>

#include <algorithm>
#include <span>

namespace waypaint {
namespace {

using TableFields = std::vector<std::uint32_t>;

bool isTitle(const TableText& table, const TableFields& fields) {
    std::size_t numbers = 0;
    std::size_t words = 0;
    qsizetype letters = 0;
    for (const std::uint32_t token : fields) {
        if (token == 0 || looksLikeNumber(table.text(token))) {
            numbers += token != 0 ? 1 : 0;
        } else if (table.tokens[token].count > 1) {
            return false;
        } else {
            ++words;
            letters += table.text(token).size();
        }
    }
    return letters > 1 && words >= numbers;
}

/// Whether there are at least `least` fields, and they count up from 0 or 1.
bool countsUp(const TableText& table, std::span<const std::uint32_t> fields, std::size_t least) {
    while (!fields.empty() && fields.back() == 0)
        fields = fields.first(fields.size() - 1);
    int next = !fields.empty() && table.text(fields[0]) == u"1" ? 1 : 0;
    return fields.size() >= least && std::ranges::all_of(fields, [&](std::uint32_t token) {
               return table.text(token) == QString::number(next++);
           });
}

/// Empty rows are left out.
TableFields columnOf(std::span<const TableText::Row> rows, std::size_t index) {
    TableFields column;
    for (const TableText::Row& row : rows) {
        if (row.isFilled())
            column.push_back(index < row.tokens.size() ? row.tokens[index] : 0);
    }
    return column;
}

} // namespace

QStringList dropTableLabels(TableText& table) {
    QStringList notes;
    std::vector<TableText::Row>& rows = table.rows;
    const auto isFilled = &TableText::Row::isFilled;
    const auto forget = [&](const TableFields& fields) {
        for (const std::uint32_t token : fields)
            table.tokens[token].count -= 1;
    };
    auto grid = rows.begin(); // Its first row.
    for (auto row = std::ranges::find_if(rows, isFilled); row != rows.end();) {
        const auto next = std::ranges::find_if(row + 1, rows.end(), isFilled);
        if (next == rows.end())
            break;
        const std::uint32_t corner = row->tokens[0];
        const bool title = isTitle(table, row->tokens);
        const bool numbersColumns =
            !looksLikeNumber(table.text(corner)) && countsUp(table, std::span(row->tokens).subspan(1), 2);
        const bool heads =
            (numbersColumns || (title && corner == 0)) && countsUp(table, columnOf({next, rows.end()}, 0), 2);
        if (!title && !heads)
            break;
        forget(row->tokens);
        grid = row + 1;
        notes << QString(heads ? QObject::tr("Took line %1 and the first column for numbering.")
                               : QObject::tr("Took line %1 for a title."))
                     .arg(row->line);
        if (heads) {
            forget(columnOf({next, rows.end()}, 0));
            for (auto below = grid; below != rows.end(); ++below)
                below->tokens.erase(below->tokens.begin());
            break;
        }
        row = next;
    }
    rows.erase(rows.begin(), grid);
    return notes;
}

void refuseLoneNumbering(const TableText& table) {
    const auto refuse = [&](const TableFields& first, const TableFields& next, const QString& what) {
        const bool nextRises =
            std::ranges::adjacent_find(next, std::greater_equal{}, [&](std::uint32_t token) {
                return table.text(token).toDouble();
            }) == next.end();
        if (countsUp(table, first, 3) && !nextRises) {
            table.fail(table.rows[0].line,
                       QObject::tr("%1 counts up, and could be numbering or cells; delete it or, if it holds "
                                   "cells, write its %2 as %2.0")
                           .arg(what, table.text(first[0])));
        }
    };
    if (table.rows.size() < 2)
        return;
    refuse(table.rows[0].tokens, table.rows[1].tokens, QObject::tr("the row"));
    if (table.rows[0].tokens.size() > 1)
        refuse(columnOf(table.rows, 0), columnOf(table.rows, 1), QObject::tr("the first column"));
}

} // namespace waypaint
