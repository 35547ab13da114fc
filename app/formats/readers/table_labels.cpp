#include "formats/readers/table_text.h"

#include <algorithm>
#include <ranges>
#include <span>

namespace waypaint {
namespace {

class LabelFinder {
public:
    explicit LabelFinder(TableText& table) : tokens_(table.tokens), rows_(table.rows) {}

    TableLabels dropAll() && {
        const std::vector<std::uint32_t> heading = dropTitles();
        if (!rows_.empty() && !rows_[0].tokens.empty())
            dropNumbering(heading);
        return {std::move(notes_), std::move(doubt_)};
    }

private:
    using Row = TableText::Row;
    using Fields = std::span<const std::uint32_t>;

    enum class Axis : std::uint8_t { Rows, Columns };

    bool isWord(std::uint32_t index) const { return index != 0 && !looksLikeNumber(tokens_[index].text); }

    /// A title is mostly words, and ones that occur nowhere else.
    bool isTitle(const Row& row) const {
        std::size_t numbers = 0;
        std::size_t words = 0;
        qsizetype letters = 0;
        for (const std::uint32_t index : row.tokens) {
            if (!isWord(index)) {
                numbers += index != 0 ? 1 : 0;
            } else if (tokens_[index].count > 1) {
                return false;
            } else {
                ++words;
                letters += tokens_[index].text.size();
            }
        }
        return letters > 1 && words >= numbers;
    }

    void forget(Fields fields) {
        for (const std::uint32_t index : fields)
            tokens_[index].count -= index != 0 ? 1 : 0;
    }

    /// Gives the last title's fields, which may head the columns.
    std::vector<std::uint32_t> dropTitles() {
        std::vector<std::uint32_t> heading;
        auto end = rows_.begin();
        const auto isFilled = [](const Row& row) { return !row.tokens.empty(); };
        for (auto row = std::ranges::find_if(rows_, isFilled); row != rows_.end() && isTitle(*row);) {
            const auto next = std::find_if(row + 1, rows_.end(), isFilled);
            if (next == rows_.end())
                break;
            notes_ << QString("Took line %1 for a title.").arg(row->line);
            forget(row->tokens);
            heading = row->tokens;
            end = row + 1;
            row = next;
        }
        if (!heading.empty() && !isFilled(*end))
            notes_ << QString("Took line %1 for the gap under the title.").arg((end++)->line);
        rows_.erase(rows_.begin(), end);
        return heading;
    }

    /// Whether there are at least `least` fields, and they count up from 0 or 1.
    bool countsUp(Fields fields, std::size_t least) const {
        int next = !fields.empty() && tokens_[fields[0]].text == u"1" ? 1 : 0;
        return fields.size() >= least && std::ranges::all_of(fields, [&](std::uint32_t index) {
                   return tokens_[index].text == QString::number(next++);
               });
    }

    bool rises(Fields fields) const {
        return std::ranges::adjacent_find(fields, std::greater_equal{}, [&](std::uint32_t index) {
                   return tokens_[index].text.toDouble();
               }) == fields.end();
    }

    /// The fields of one row or column.
    std::vector<std::uint32_t> lineAt(Axis axis, std::size_t index) const {
        if (axis == Axis::Rows)
            return index < rows_.size() ? rows_[index].tokens : std::vector<std::uint32_t>();
        std::vector<std::uint32_t> column;
        for (const Row& row : rows_) {
            if (!row.tokens.empty())
                column.push_back(index < row.tokens.size() ? row.tokens[index] : 0);
        }
        return column;
    }

    /// Whether every row, or every column, rises as the first does.
    bool isGradient(Axis axis) const {
        const auto width = [](const Row& row) { return row.tokens.size(); };
        const std::size_t count =
            axis == Axis::Rows ? rows_.size() : width(*std::ranges::max_element(rows_, {}, width));
        for (std::size_t index = 1; index < count; ++index) {
            if (!rises(lineAt(axis, index)))
                return false;
        }
        return true;
    }

    /// Whether the first row or column numbers the others, going by that line alone. It notes a doubt.
    bool isNumbering(Axis axis) {
        constexpr std::size_t kLeast = 3;
        constexpr std::size_t kTooLongForChance = 8;
        const std::vector<std::uint32_t> run = lineAt(axis, 0);
        if (!countsUp(run, kLeast) || isGradient(axis))
            return false;
        // Three of the table's own values often fall in order.
        if (run.size() == kLeast && tokens_[run.back()].count > 1)
            return false;
        if (run.size() >= kTooLongForChance && !rises(lineAt(axis, 1)))
            return true;
        const QString first = tokens_[run[0]].text.toString();
        doubt_ = QString("line %1: %2 counts up, and could be %3 numbers or cells; delete it or, if it holds "
                         "cells, write its %4 as %4.0")
                     .arg(QString::number(rows_[0].line), axis == Axis::Rows ? "the row" : "the first column",
                          axis == Axis::Rows ? "the columns'" : "the rows'", first);
        return false;
    }

    void dropColumnNumbers() {
        notes_ << QString("Took line %1 for the columns' numbers.").arg(rows_[0].line);
        forget(rows_[0].tokens);
        rows_.erase(rows_.begin());
    }

    void dropRowNumbers() {
        notes_ << "Took the first column for the rows' numbers.";
        forget(lineAt(Axis::Columns, 0));
        for (Row& row : rows_) {
            if (!row.tokens.empty())
                row.tokens.erase(row.tokens.begin());
            --row.fields;
        }
    }

    /// Data frames and many hand-made sheets number their rows and columns. What stands in the corner above
    /// the rows' numbers tells them from cells.
    void dropNumbering(Fields heading) {
        const std::vector<std::uint32_t> top = lineAt(Axis::Rows, 0);
        const std::vector<std::uint32_t> side = lineAt(Axis::Columns, 0);
        const bool cornerIsLabel = top[0] == 0 || isWord(top[0]);
        const bool cornerIsZero =
            tokens_[top[0]].text == u"0" && top.size() > 2 && side.size() > 2 && !isGradient(Axis::Rows);
        const bool cornerIsMissing = countsUp(top, 2) && lineAt(Axis::Rows, 1).size() == top.size() + 1;
        const bool topCounts =
            cornerIsMissing || ((cornerIsLabel || cornerIsZero) && countsUp(std::span(top).subspan(1), 2));
        if (topCounts && countsUp(std::span(side).subspan(1), 2)) {
            dropColumnNumbers();
            dropRowNumbers();
            return;
        }
        const auto isLetterA = [&](std::size_t index) {
            return heading.size() > 1 && tokens_[heading[index]].text == u"A";
        };
        const bool headedFromSecond =
            heading.size() > 1 && (heading.size() + 1 == top.size() ||
                                   (heading.size() >= top.size() && (heading[0] == 0 || isLetterA(1))));
        if (headedFromSecond && countsUp(side, 2)) {
            dropRowNumbers();
            return;
        }
        if (isLetterA(0))
            return;
        if (isNumbering(Axis::Rows))
            dropColumnNumbers();
        if (!rows_[0].tokens.empty() && isNumbering(Axis::Columns))
            dropRowNumbers();
    }

    std::vector<TableText::Token>& tokens_;
    std::vector<Row>& rows_;
    QString doubt_;
    QStringList notes_;
};

} // namespace

TableLabels dropTableLabels(TableText& table) { return LabelFinder(table).dropAll(); }

} // namespace waypaint
