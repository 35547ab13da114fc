#include "formats/readers/table_text.h"

#include <algorithm>
#include <ranges>
#include <span>

namespace waypaint {
namespace {

class LabelFinder {
public:
    explicit LabelFinder(TableText& table) : tokens_(table.tokens), rows_(table.rows) {}

    QStringList dropAll() && {
        const std::vector<std::uint32_t> heading = dropTitles();
        if (!rows_.empty() && !rows_[0].tokens.empty())
            dropNumbering(heading);
        return std::move(notes_);
    }

private:
    using Row = TableText::Row;
    using Fields = std::span<const std::uint32_t>;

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

    /// The first field of each row that has any, from row `from` on.
    std::vector<std::uint32_t> firstColumn(std::size_t from) const {
        std::vector<std::uint32_t> column;
        for (const Row& row : std::span(rows_).subspan(from)) {
            if (!row.tokens.empty())
                column.push_back(row.tokens[0]);
        }
        return column;
    }

    void dropColumnNumbers() {
        notes_ << QString("Took line %1 for the columns' numbers.").arg(rows_[0].line);
        forget(rows_[0].tokens);
        rows_.erase(rows_.begin());
    }

    void dropRowNumbers() {
        notes_ << "Took the first column for the rows' numbers.";
        forget(firstColumn(0));
        for (Row& row : rows_) {
            if (!row.tokens.empty())
                row.tokens.erase(row.tokens.begin());
            --row.fields;
        }
    }

    /// Data frames and many hand-made sheets number their rows and columns. A short run may as well be
    /// costs, so it takes a corner above the rows' numbers to tell.
    void dropNumbering(Fields heading) {
        constexpr std::size_t kTooLongForChance = 8;
        const Fields top = rows_[0].tokens;
        const bool lettered = heading.size() > 1 && (heading[0] == 0 || tokens_[heading[1]].text == u"A");
        if ((top[0] == 0 || isWord(top[0])) && countsUp(top.subspan(1), 2) && countsUp(firstColumn(1), 2)) {
            dropColumnNumbers();
            dropRowNumbers();
        } else if (lettered && heading.size() >= top.size() && countsUp(firstColumn(0), 2)) {
            dropRowNumbers();
        } else if (countsUp(top, kTooLongForChance) && rows_.size() > 1 && !rises(rows_[1].tokens)) {
            dropColumnNumbers();
        } else if (countsUp(top, 3)) {
            notes_ << QString("Line %1 counts up like column numbers, but was read as cells.")
                          .arg(rows_[0].line);
        } else if (countsUp(firstColumn(0), 3)) {
            notes_ << "The first column counts up like row numbers, but was read as cells.";
        }
    }

    std::vector<TableText::Token>& tokens_;
    std::vector<Row>& rows_;
    QStringList notes_;
};

} // namespace

QStringList dropTableLabels(TableText& table) { return LabelFinder(table).dropAll(); }

} // namespace waypaint
