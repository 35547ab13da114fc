#include "formats/io/files.h"
#include "formats/readers/readers.h"
#include "formats/readers/table_text.h"

#include <QRegularExpression>

#include <map>
#include <ranges>

namespace waypaint {
namespace {

using TableRow = TableText::Row;

/// Makes a grid of a table's fields, without the padding that spreadsheets add.
class TableReader {
public:
    TableReader(TableText table, const Mapping& mapping)
        : table_(std::move(table)),
          holdsCosts_(std::ranges::count(mapping.rules, Role::CellCost, &MappingRule::role) > 0),
          map_{.path = table_.path, .dependsOnRules = true} {}

    SourceMap read() && {
        const bool isSheet = !table_.separator.isNull();
        if (isSheet)
            map_.notes = dropTableLabels(table_);
        if (table_.rows.empty())
            failIn(map_.path, "holds no grid");
        SourceLayer layer{.traits = {.name = "Grid"}};
        const std::vector<std::uint32_t> valueOfToken = addValues(layer);
        // Where one value is drawn on a blank sheet, an empty row is a row of open cells.
        const bool spellsOutCells = holdsCosts_ || layer.values.size() > 2 || layer.values.back().blank;
        if (isSheet && spellsOutCells)
            dropPadding();
        const std::size_t width = commonWidth();
        layer.grid = map_.grid = {static_cast<int>(width), static_cast<int>(table_.rows.size())};
        orFailIn(map_.path, navlib::checkSize(map_.grid.width, map_.grid.height));
        if (isSheet) {
            refuseLoneNumbering(table_);
            refuseEmptyEdges(width);
        }
        layer.cells.reserve(map_.grid.cellCount());
        for (const TableRow& row : table_.rows) {
            for (std::size_t x = 0; x < width; ++x)
                layer.cells.push_back(x < row.tokens.size() ? valueOfToken[row.tokens[x]] : 0);
        }
        findPlainRule(layer);
        map_.layers.push_back(std::move(layer));
        return std::move(map_);
    }

private:
    /// Drops the empty rows and columns, if what is left has no empty field.
    void dropPadding() {
        std::vector<TableRow>& rows = table_.rows;
        const auto isEmpty = [](const TableRow& row) { return row.tokens.empty(); };
        const auto first = std::ranges::find_if_not(rows, isEmpty);
        if (first == rows.end())
            return;
        const std::size_t end = first->tokens.size();
        const auto indentOf = [](const TableRow& row) {
            return std::ranges::find_if(row.tokens, std::identity()) - row.tokens.begin();
        };
        const auto indent = indentOf(*first);
        if (!std::ranges::all_of(rows, [&](const TableRow& row) {
                return isEmpty(row) || (row.tokens.size() == end && indentOf(row) == indent &&
                                        std::ranges::count(row.tokens, 0U) == indent);
            }))
            return;
        if (const std::size_t columns = first->fields - end + static_cast<std::size_t>(indent))
            map_.notes << "Passed over " + counted(columns, "empty column") + " beside the grid.";
        if (const std::size_t dropped = std::erase_if(rows, isEmpty))
            map_.notes << "Passed over " + counted(dropped, "empty row") + ".";
        for (TableRow& row : rows) {
            row.tokens.erase(row.tokens.begin(), row.tokens.begin() + indent);
            row.fields = row.tokens.size();
        }
    }

    std::size_t commonWidth() const {
        std::map<std::size_t, std::size_t> uses;
        for (const TableRow& row : table_.rows)
            ++uses[row.fields];
        const TableRow& usual =
            *std::ranges::max_element(table_.rows, {}, [&](const TableRow& row) { return uses[row.fields]; });
        const auto odd = std::ranges::find_if(
            table_.rows, [&](const TableRow& row) { return row.fields != usual.fields; });
        if (odd != table_.rows.end()) {
            // A separator that ends both rows is no cell.
            const std::size_t extra =
                odd->fields > odd->tokens.size() && usual.fields > usual.tokens.size() ? 1 : 0;
            table_.fail(odd->line, QString("the row has %1, but the others have %2")
                                       .arg(counted(odd->fields - extra, "cell"))
                                       .arg(usual.fields - extra));
        }
        return usual.fields;
    }

    /// Nothing tells an open border from what a spreadsheet saves around the drawing.
    void refuseEmptyEdges(std::size_t width) const {
        const auto refuseUnless = [&](const auto& isFilled, const QString& what) {
            if (std::ranges::none_of(table_.rows, isFilled)) {
                failIn(
                    map_.path,
                    what +
                        " is empty, and could be open cells or lie outside the grid; delete it, or write " +
                        (holdsCosts_ ? "1" : "0") + " in one of its cells");
            }
        };
        if (table_.tokens.size() == 1)
            return;
        for (const TableRow* edge : {&table_.rows.front(), &table_.rows.back()})
            refuseUnless([&](const TableRow& row) { return &row == edge && !row.tokens.empty(); },
                         QString("line %1: the row").arg(edge->line));
        refuseUnless([](const TableRow& row) { return !row.tokens.empty() && row.tokens[0] != 0; },
                     "the first column");
        refuseUnless([&](const TableRow& row) { return row.tokens.size() == width; }, "the last column");
    }

    /// Gives each token's index among the layer's values.
    std::vector<std::uint32_t> addValues(SourceLayer& layer) const {
        // Spellings such as 1 and 1.0, or x and X, are one value. A field of noise is not worth the search.
        constexpr std::size_t kMostMergedValues = 4096;
        const std::vector<double> numbers = tableNumbers(table_);
        // In Tiled's CSV, -1 is an empty cell and 0 is the first tile.
        const double blank = std::ranges::count(numbers, -1) > 0 ? -1 : 0;
        std::map<QString, std::uint32_t> known;
        std::vector<std::uint32_t> valueOfToken(numbers.size());
        for (std::size_t i = 1; i < numbers.size(); ++i) {
            if (table_.tokens[i].count == 0)
                continue;
            const QStringView text = table_.text(i);
            if (holdsCosts_ &&
                (std::isnan(numbers[i]) || (numbers[i] > navlib::kMaxCost && !std::isinf(numbers[i]))))
                table_.fail(table_.tokens[i].line,
                            QString("'%1' is not a cost: a number up to 1000000").arg(text.left(40)));
            SourceValue value = std::isnan(numbers[i]) ? valueWith({.ids = {text.toString()}})
                                                       : SourceValue{.number = numbers[i]};
            value.blank = numbers[i] == blank || text == u".";
            std::uint32_t& index = valueOfToken[i] = static_cast<std::uint32_t>(layer.values.size());
            if (known.size() < kMostMergedValues)
                index = known.try_emplace(idOf(value).toLower(), index).first->second;
            if (index == layer.values.size())
                layer.values.push_back(std::move(value));
        }
        return valueOfToken;
    }

    static QString idOf(const SourceValue& value) {
        return value.traits ? value.traits->ids[0] : numberText(value.number);
    }

    void findPlainRule(const SourceLayer& layer) {
        const auto empty = static_cast<std::size_t>(std::ranges::count(layer.cells, 0U));
        if (holdsCosts_ && empty > 0)
            map_.notes << "Read " + counted(empty, "empty cell") + " as plain ground.";
        auto filled =
            layer.values | std::views::drop(1) | std::views::filter([](auto& v) { return !v.blank; });
        if (filled.empty())
            map_.plainRules = {{"Grid", Role::Wall}};
        else if (std::ranges::distance(filled) == 1 &&
                 filled.front().number != 0) // Of 0 and -1, either may be the wall.
            map_.plainRules = {{("Grid:value=" + idOf(filled.front())).toStdString(), Role::Wall}};
    }

    TableText table_;
    bool holdsCosts_;
    SourceMap map_;
};

} // namespace

SourceMap readTable(const QString& path, const Mapping& mapping) {
    static const QRegularExpression arrays(R"(^\s*\[\s*(\[\s*[-\d"ntf]|"))");
    QString text = readText(path);
    if (text.left(256).contains(arrays))
        return readJsonTable(JsonIn::parse(text.toUtf8(), path), mapping);
    return TableReader(splitTable(std::move(text), path), mapping).read();
}

SourceMap readJsonTable(const JsonIn& json, const Mapping& mapping) {
    return TableReader(tableOfJson(json), mapping).read();
}

} // namespace waypaint
