#include "formats/readers/table_text.h"

#include "formats/io/files.h"

#include <navlib/world_limits.h>

#include <QHash>
#include <QJsonArray>
#include <QObject>
#include <QRegularExpression>
#include <QScopeGuard>

#include <csv.h>

#include <algorithm>
#include <array>

namespace waypaint {
namespace {

class TableBuilder {
public:
    TableText table;

    explicit TableBuilder(TableText empty) : table(std::move(empty)) {}

    void addField(QStringView field) {
        field = field.trimmed();
        if (field.isEmpty() && table.separator == ' ')
            return;
        isTooLarge_ =
            isTooLarge_ || (!field.isEmpty() && std::max(row_.tokens.size(), filledRows_) > kMostFields);
        row_.tokens.push_back(field.isEmpty() ? 0 : tokenOf(field));
        ++table.tokens[row_.tokens.back()].count;
    }

    void addCharacters(QStringView line) {
        for (const char32_t character : line.left(2 * kMostFields + 2).toUcs4())
            addField(QChar::fromUcs4(character));
        checkSize();
    }

    void endRow() {
        filledRows_ += row_.isFilled() ? 1 : 0;
        row_.line = line_++;
        if (!row_.tokens.empty())
            table.rows.push_back(std::exchange(row_, {}));
    }

    /// It is apart from the rest so that no exception passes through libcsv.
    void checkSize() const {
        if (isTooLarge_ || std::max(table.rows.size(), row_.tokens.size()) > kMostRows)
            table.fail(line_,
                       QObject::tr("the grid is larger than the limit of %1 x %1").arg(navlib::kMaxSide));
    }

    void addDelimited(const QByteArray& bytes) {
        constexpr qsizetype kChunk = 1 << 14;
        csv_parser parser{};
        csv_init(&parser, CSV_REPALL_NL);
        const auto release = qScopeGuard([&] { csv_free(&parser); });
        csv_set_delim(&parser, static_cast<unsigned char>(table.separator.toLatin1()));
        const auto onField = [](void* data, std::size_t size, void* self) {
            auto& builder = *static_cast<TableBuilder*>(self);
            const QByteArrayView field(static_cast<const char*>(data), static_cast<qsizetype>(size));
            builder.line_ += static_cast<int>(std::ranges::count(field, '\n'));
            if (size == 1) // Spares most fields a string of their own.
                builder.addField(QChar::fromUcs4(static_cast<unsigned char>(field[0])));
            else
                builder.addField(QString::fromUtf8(field));
        };
        const auto onRow = [](int /*end*/, void* self) { static_cast<TableBuilder*>(self)->endRow(); };
        for (qsizetype at = 0; at < bytes.size(); at += kChunk) {
            const auto size = static_cast<std::size_t>(std::min(kChunk, bytes.size() - at));
            if (csv_parse(&parser, bytes.constData() + at, size, onField, onRow, this) != size)
                table.fail(line_, csv_strerror(csv_error(&parser)));
            checkSize();
        }
        // Strict only now, since spreadsheets put up with a stray quote inside a field.
        csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&parser, onField, onRow, this) != 0)
            table.fail(line_, QObject::tr("a quote is never closed"));
    }

private:
    /// Room for titles and labels around the largest grid.
    static constexpr std::size_t kMostFields = navlib::kMaxSide + 64;
    /// A spreadsheet may save all its rows and columns, used or not.
    static constexpr std::size_t kMostRows = std::size_t{1} << 20;
    static constexpr qsizetype kMostSharedTokens = 1 << 16;

    std::uint32_t tokenOf(QStringView field) {
        // Most fields are one digit, and an array finds those several times as fast as a hash does.
        const bool isShort = field.size() == 1 && field[0].unicode() < ofCharacter_.size();
        const std::uint32_t known = isShort ? ofCharacter_[field[0].unicode()]
                                            : shared_.value(QString::fromRawData(field.data(), field.size()));
        if (known != 0)
            return known;
        const auto fresh = static_cast<std::uint32_t>(table.tokens.size());
        table.tokens.push_back({table.pool.size(), static_cast<int>(field.size()), line_});
        table.pool += field;
        if (isShort)
            ofCharacter_[field[0].unicode()] = fresh;
        else if (shared_.size() < kMostSharedTokens)
            shared_.insert(field.toString(), fresh);
        return fresh;
    }

    TableText::Row row_;
    QHash<QString, std::uint32_t> shared_;
    std::array<std::uint32_t, 128> ofCharacter_ = {};
    int line_ = 1;
    std::size_t filledRows_ = 0;
    bool isTooLarge_ = false;
};

/// The last few lines that are not blank, the last first.
QStringList lastLines(QStringView text) {
    constexpr int kCount = 5;
    QStringList lines;
    while (!text.isEmpty() && lines.size() < kCount) {
        const QStringView line = text.sliced(text.lastIndexOf('\n') + 1);
        if (line.contains('\t') || !line.trimmed().isEmpty())
            lines << line.toString();
        text.chop(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

/// Titles may hold any punctuation, so the lines vote. Null if they hold no separator.
QChar separatorOf(const QStringList& lines) {
    static const QRegularExpression quoted(R"("[^"]*")");
    QString votes;
    for (const QString& line : lines) {
        const QString bare = QString(line).replace(quoted, "x");
        for (const QChar candidate : {u'\t', u';', u',', u'|', u' '}) {
            if ((candidate == ' ' ? bare.trimmed() : bare).contains(candidate)) {
                votes += candidate;
                break;
            }
        }
    }
    const auto best = std::ranges::max_element(std::as_const(votes), {},
                                               [&](QChar c) { return std::pair(votes.count(c), c != ' '); });
    return votes.isEmpty() ? QChar() : *best;
}

/// A map drawn in characters may use a separator as one of them, but then not on every line, or not evenly.
bool isDrawn(const QStringList& lines, QChar separator) {
    static const QRegularExpression runOfSymbols(R"(##|\.\.|[#.]  )");
    return std::ranges::any_of(lines,
                               [&](const QString& line) {
                                   return line.size() == lines[0].size() &&
                                          (!line.contains(separator) || line.contains(runOfSymbols));
                               }) &&
           lines.value(1, lines[0]).size() == lines[0].size();
}

/// Whether a table's only column could as well be rows of characters.
bool couldBeDrawn(const QStringList& lines) {
    static const QRegularExpression fraction(R"(\d\.\d)");
    return lines.size() > 1 && std::ranges::all_of(lines, [&](const QString& line) {
               return line.size() > 1 && line.size() == lines[0].size() && !line.contains(fraction);
           });
}

} // namespace

void TableText::fail(int line, const QString& cause) const {
    failIn(path, QString("%1 %2: %3").arg(lineWord, QString::number(line), cause));
}

TableText splitTable(QString text, const QString& path) {
    text.replace("\r\n", "\n").replace('\r', '\n');
    const QStringList sample = lastLines(text);
    QChar separator = separatorOf(sample);
    if (text.startsWith("sep=", Qt::CaseInsensitive) && text.size() > 4) { // Excel's first line.
        separator = text[4];
        text.remove(0, 5);
    } else if (suffixOf(path) == "txt" && (separator.isNull() || isDrawn(sample, separator))) {
        TableBuilder builder({path});
        const bool drawsSpaces = std::ranges::any_of(
            text.tokenize(u'\n'), [](QStringView line) { return line.trimmed().contains(' '); });
        for (const QStringView line : text.tokenize(u'\n')) {
            builder.addCharacters(drawsSpaces ? line : QStringView(line.begin(), line.trimmed().end()));
            builder.endRow();
        }
        return std::move(builder.table);
    } else if (separator.isNull() && couldBeDrawn(sample)) {
        failIn(path, QObject::tr("has no separators, and could be one column or rows of characters; end each "
                                 "line with a comma, or name the file .txt"));
    }
    TableBuilder builder({path, separator.isNull() ? ',' : separator});
    builder.addDelimited(std::exchange(text, {}).toUtf8());
    return std::move(builder.table);
}

TableText tableOfJson(const JsonIn& json) {
    TableBuilder builder({.path = json.file(), .lineWord = "row"});
    for (int number = 1; const auto& row : json.raw().toArray()) {
        if (row.toArray().isEmpty() && row.toString().isEmpty())
            builder.table.fail(number,
                               QObject::tr("must be a list of cells or a text of characters, and not empty"));
        builder.addCharacters(row.toString());
        for (const auto& field : row.toArray()) {
            if (field.isArray() || field.isObject())
                builder.table.fail(number,
                                   QObject::tr("a cell must be a number, a text, true, false or null"));
            builder.addField(field.toVariant().toString());
        }
        builder.checkSize();
        builder.endRow();
        ++number;
    }
    return std::move(builder.table);
}

} // namespace waypaint
