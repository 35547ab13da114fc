#include "formats/io/files.h"
#include "formats/readers/readers.h"
#include "formats/readers/table_text.h"

#include <QObject>
#include <QRegularExpression>

#include <map>
#include <ranges>
#include <set>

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
            failIn(map_.path, QObject::tr("holds no grid"));
        SourceLayer layer{.traits = {.name = "Grid"}};
        const std::vector<std::uint32_t> valueOfToken = addValues(layer);
        // Where one value is drawn on a blank sheet, an empty row is a row of open cells.
        const bool spellsOutCells = holdsCosts_ || layer.values.size() > 2 || layer.values.back().blank;
        if (isSheet && spellsOutCells)
            dropPadding();
        layer.grid = map_.grid = {static_cast<int>(commonWidth()), static_cast<int>(table_.rows.size())};
        orFailIn(map_.path, navlib::checkSize(map_.grid.width, map_.grid.height));
        if (isSheet) {
            refuseLoneNumbering(table_);
            refuseEmptyEdges();
        }
        layer.cells.reserve(map_.grid.cellCount());
        for (const TableRow& row : table_.rows) {
            for (const std::uint32_t token : row.tokens)
                layer.cells.push_back(valueOfToken[token]);
        }
        findPlainRule(layer);
        map_.layers.push_back(std::move(layer));
        return std::move(map_);
    }

private:
    /// Drops the empty rows and columns, if what is left has no empty field.
    void dropPadding() {
        using Span = std::tuple<std::ptrdiff_t, std::ptrdiff_t>; // The first filled field, and how many.
        std::set<Span> spans;
        for (const TableRow& row : table_.rows | std::views::filter(&TableRow::isFilled)) {
            const auto first = std::ranges::find_if(row.tokens, std::identity());
            const auto gap = std::find(first, row.tokens.end(), 0U);
            if (std::any_of(gap, row.tokens.end(), std::identity()))
                return;
            spans.insert({first - row.tokens.begin(), gap - first});
        }
        if (spans.size() != 1)
            return;
        std::size_t dropped = 0;
        for (TableRow& row : table_.rows)
            dropped += std::erase(row.tokens, 0U);
        std::erase_if(table_.rows, std::not_fn(&TableRow::isFilled));
        if (dropped > 0)
            map_.notes << QObject::tr("Passed over %1 beside the grid.")
                              .arg(counted(dropped, QT_TRANSLATE_N_NOOP("counted", "empty field")));
    }

    std::size_t commonWidth() const {
        std::map<std::size_t, std::size_t> uses;
        for (const TableRow& row : table_.rows)
            ++uses[row.tokens.size()];
        const auto& usual = std::ranges::max_element(table_.rows, {}, [&](const TableRow& row) {
                                return uses[row.tokens.size()];
                            })->tokens;
        for (const auto& [line, tokens] : table_.rows) {
            const std::size_t extra =
                !tokens.empty() && !usual.empty() && tokens.back() == 0 && usual.back() == 0
                    ? 1
                    : 0; // A closing separator.
            if (tokens.size() != usual.size())
                table_.fail(line,
                            QObject::tr("the row has %1, but the others have %2")
                                .arg(counted(tokens.size() - extra, QT_TRANSLATE_N_NOOP("counted", "cell")))
                                .arg(usual.size() - extra));
        }
        return usual.size();
    }

    /// Nothing tells an open border from what a spreadsheet saves around the drawing.
    void refuseEmptyEdges() const {
        const auto& rows = table_.rows;
        QString edge;
        if (!rows.front().isFilled() || !rows.back().isFilled())
            edge = QObject::tr("line %1: the row")
                       .arg((rows.front().isFilled() ? rows.back() : rows.front()).line);
        else if (std::ranges::all_of(rows, [](const TableRow& row) { return row.tokens.front() == 0; }))
            edge = QObject::tr("the first column");
        else if (std::ranges::all_of(rows, [](const TableRow& row) { return row.tokens.back() == 0; }))
            edge = QObject::tr("the last column");
        if (!edge.isEmpty() && table_.tokens.size() > 1) {
            failIn(map_.path, QObject::tr("%1 is empty, and could be open cells or lie outside the grid; "
                                          "delete it, or write %2 in one of its cells")
                                  .arg(edge, (holdsCosts_ ? "1" : "0")));
        }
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
                            QObject::tr("'%1' is not a cost: a number up to 1000000").arg(text.left(40)));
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
            map_.notes << QObject::tr("Read %1 as plain ground.")
                              .arg(counted(empty, QT_TRANSLATE_N_NOOP("counted", "empty cell")));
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
