#include "formats/io/files.h"
#include "formats/readers/readers.h"
#include "formats/readers/table_text.h"

#include <map>
#include <ranges>

namespace waypaint {
namespace {

using TableRow = TableText::Row;

bool isOpenNumber(double number) { return number == 0 || number == -1; }

std::size_t firstFilled(const TableRow& row) {
    const auto first = std::ranges::find_if(row.tokens, [](std::uint32_t index) { return index != 0; });
    return static_cast<std::size_t>(first - row.tokens.begin());
}

/// Finds the grid in a table, among the padding that spreadsheets add.
class TableReader {
public:
    TableReader(const QString& path, bool holdsCosts)
        : text_(readText(path)),
          table_(splitTable(text_, path)),
          holdsCosts_(holdsCosts),
          map_{.path = path, .dependsOnRules = true} {}

    SourceMap read() && {
        const TableLabels labels = dropTableLabels(table_);
        map_.notes = labels.notes;
        numbers_ = tableNumbers(table_, map_.path);
        const bool padded = emptyFieldsArePadding();
        if (padded)
            dropEmptyRows();
        if (table_.rows.empty())
            failIn(map_.path, "holds no grid");
        const Columns columns = findColumns(padded);

        map_.grid = {static_cast<int>(columns.end - columns.begin), static_cast<int>(table_.rows.size())};
        orFailIn(map_.path, navlib::checkSize(map_.grid.width, map_.grid.height));
        map_.layers.push_back(makeLayer(columns));
        // Doubts come last, since a short row or a slip is a fault for certain.
        if (!labels.doubt.isEmpty())
            failIn(map_.path, labels.doubt);
        if (!padded)
            refuseEmptyEdges(columns);
        findPlainRule(map_.layers.back());
        return std::move(map_);
    }

private:
    struct Columns {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    /// A grid that spells out its open cells has no use for empty ones. One that does not is drawn
    /// on a blank sheet, where an empty row is a row of open cells.
    bool emptyFieldsArePadding() const {
        std::size_t filled = 0;
        std::size_t rows = 0;
        std::size_t widest = 0;
        for (const TableRow& row : table_.rows) {
            const auto count =
                row.tokens.size() - static_cast<std::size_t>(std::ranges::count(row.tokens, 0U));
            filled += count;
            rows += count > 0 ? 1 : 0;
            widest = std::max(widest, count);
        }
        if (holdsCosts_)
            return filled * 4 > rows * widest * 3 && (rows > 1 || table_.rows.size() <= 2);
        const Columns used = usedColumns();
        const std::size_t gaps = rows * (used.end - used.begin) - filled;
        std::size_t open = 0;
        for (std::size_t i = 1; i < numbers_.size(); ++i)
            open += isOpenNumber(numbers_[i]) ? table_.tokens[i].count : 0;
        return open > 0 ? open > gaps : gaps == 0 && holdsSeveralValues();
    }

    bool holdsSeveralValues() const {
        auto used = table_.tokens | std::views::filter([](const auto& token) { return token.count > 0; });
        return std::ranges::any_of(used, [&](const auto& token) {
            return token.text.compare(used.front().text, Qt::CaseInsensitive) != 0;
        });
    }

    /// From the first column that holds anything to the last.
    Columns usedColumns() const {
        Columns used{SIZE_MAX, 0};
        for (const TableRow& row : table_.rows) {
            if (!row.tokens.empty())
                used = {std::min(used.begin, firstFilled(row)), std::max(used.end, row.tokens.size())};
        }
        return used.end > 0 ? used : Columns{};
    }

    void dropEmptyRows() {
        if (const auto dropped =
                std::erase_if(table_.rows, [](const TableRow& row) { return row.tokens.empty(); }))
            map_.notes << "Passed over " + counted(dropped, "empty row") + ".";
    }

    Columns findColumns(bool padded) {
        std::map<std::size_t, std::size_t> uses;
        for (const TableRow& row : table_.rows)
            ++uses[row.fields];
        const std::size_t usual = std::ranges::max_element(table_.rows, {}, [&](const TableRow& row) {
                                      return uses[row.fields];
                                  })->fields;
        Columns columns = padded ? Columns{usual, 0} : Columns{0, usual};
        for (const TableRow& row : table_.rows) {
            if (row.fields != usual)
                continue;
            columns.begin = std::min(columns.begin, firstFilled(row));
            columns.end = std::max(columns.end, row.tokens.size());
        }
        for (const TableRow& row : table_.rows) {
            const bool full = row.tokens.size() == columns.end && firstFilled(row) >= columns.begin;
            if (row.fields != usual && !full) {
                failIn(map_.path, QString("line %1: the row has %2, but the others have %3")
                                      .arg(row.line)
                                      .arg(counted(padded ? row.tokens.size() : row.fields, "cell"))
                                      .arg(columns.end));
            }
        }
        if (const std::size_t dropped = usual - (columns.end - columns.begin))
            map_.notes << "Passed over " + counted(dropped, "empty column") + " beside the grid.";
        return columns;
    }

    /// Nothing tells an open border from what a spreadsheet saves around the drawing.
    void refuseEmptyEdges(Columns columns) const {
        const Columns used = usedColumns();
        if (used.end == 0)
            return;
        const auto refuse = [&](const QString& what) {
            failIn(map_.path,
                   what + " is empty, and could be open cells or lie outside the grid; delete it, or write " +
                       (holdsCosts_ ? "1" : "0") + " in one of its cells");
        };
        for (const TableRow* row : {&table_.rows.front(), &table_.rows.back()}) {
            if (row->tokens.empty())
                refuse(QString("line %1: the row").arg(row->line));
        }
        if (used.begin > 0 || used.end < columns.end)
            refuse(used.begin > 0 ? "the first column" : "the last column");
    }

    SourceValue valueOf(std::size_t index) const {
        const TableText::Token& token = table_.tokens[index];
        const double number = numbers_[index];
        if (holdsCosts_ && (std::isnan(number) || (number > navlib::kMaxCost && !std::isinf(number)))) {
            failIn(map_.path, QString("line %1: '%2' is not a cost: a number up to 1000000")
                                  .arg(QString::number(token.line), token.text.left(40)));
        }
        if (std::isnan(number))
            return valueWith({.ids = {token.text.toString()}});
        return {.number = number, .blank = isOpenNumber(number)};
    }

    SourceLayer makeLayer(Columns columns) const {
        SourceLayer layer{.traits = {.name = "Grid"}, .grid = map_.grid};
        // Spellings such as 1 and 1.0, or x and X, are one value. A field of noise is not worth the search.
        constexpr std::size_t kMostMergedValues = 4096;
        std::map<QString, std::uint32_t> known;
        std::vector<std::uint32_t> valueOfToken(table_.tokens.size());
        for (std::size_t i = 1; i < table_.tokens.size(); ++i) {
            if (table_.tokens[i].count == 0)
                continue;
            SourceValue value = valueOf(i);
            std::uint32_t& index = valueOfToken[i] = static_cast<std::uint32_t>(layer.values.size());
            if (known.size() < kMostMergedValues) {
                const QString key = value.traits ? value.traits->ids[0].toLower() : numberText(value.number);
                index = known.try_emplace(key, index).first->second;
            }
            if (index == layer.values.size())
                layer.values.push_back(std::move(value));
        }
        layer.cells.reserve(map_.grid.cellCount());
        for (const TableRow& row : table_.rows) {
            for (std::size_t x = columns.begin; x < columns.end; ++x)
                layer.cells.push_back(x < row.tokens.size() ? valueOfToken[row.tokens[x]] : 0);
        }
        return layer;
    }

    void findPlainRule(const SourceLayer& layer) {
        const auto empty = static_cast<std::size_t>(std::ranges::count(layer.cells, 0U));
        if (holdsCosts_ && empty > 0)
            map_.notes << "Read " + counted(empty, "empty cell") + " as plain ground.";
        auto filled =
            layer.values | std::views::drop(1) | std::views::filter([](auto& v) { return !v.blank; });
        if (filled.empty()) {
            map_.plainRules = {{"Grid", Role::Wall}};
        } else if (std::ranges::distance(filled) == 1) {
            const SourceValue& wall = filled.front();
            const QString id = wall.traits ? wall.traits->ids[0] : numberText(wall.number);
            map_.plainRules = {{("Grid:value=" + id).toStdString(), Role::Wall}};
        }
    }

    QString text_;
    TableText table_;
    bool holdsCosts_;
    std::vector<double> numbers_;
    SourceMap map_;
};

} // namespace

SourceMap readTable(const QString& path, const Mapping& mapping) {
    return TableReader(path, std::ranges::count(mapping.rules, Role::CellCost, &MappingRule::role) > 0)
        .read();
}

} // namespace waypaint
