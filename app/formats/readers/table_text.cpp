#include "formats/readers/table_text.h"

#include "formats/io/files.h"

#include <navlib/world_limits.h>

#include <QHash>

#include <optional>
#include <ranges>

namespace waypaint {
namespace {

bool endsLine(QChar c) { return c == '\n' || c == '\r'; }

std::optional<QChar> separatorIn(QStringView line) {
    const auto parts = line.split('"');
    for (const QChar candidate : {u'\t', u';', u',', u'|'}) {
        for (qsizetype unquoted = 0; unquoted < parts.size(); unquoted += 2) {
            if (parts[unquoted].contains(candidate))
                return candidate;
        }
    }
    return line.trimmed().contains(' ') ? std::optional<QChar>(' ') : std::nullopt;
}

/// Titles and footers may hold any punctuation, so the last few lines vote.
QChar detectSeparator(QStringView text) {
    constexpr int kVoters = 5;
    std::vector<QChar> votes;
    while (!text.isEmpty() && votes.size() < kVoters) {
        const QStringView line(std::ranges::find_if(text | std::views::reverse, endsLine).base(), text.end());
        if (const auto separator = separatorIn(line))
            votes.push_back(*separator);
        text.chop(std::min(line.size() + 1, text.size()));
    }
    // A title or a footer gets at most a tie: spaces lose it, and otherwise the later line wins.
    const auto support = [&](QChar c) {
        return std::pair(c == ' ' && votes.front() != ' ' ? 0 : std::ranges::count(votes, c), c != ' ');
    };
    return votes.empty() ? ',' : *std::ranges::max_element(votes, {}, support);
}

class TableSplitter {
public:
    TableSplitter(QStringView text, QString path) : rest_(text), path_(std::move(path)) {
        // Excel reads and writes this first line.
        if (rest_.startsWith(u"sep=", Qt::CaseInsensitive) && rest_.size() > 4) {
            table_.separator = rest_[4];
            rest_ = rest_.sliced(5);
        } else {
            table_.separator = detectSeparator(rest_);
        }
    }

    TableText split() && {
        while (!rest_.isEmpty())
            readRow();
        return std::move(table_);
    }

private:
    /// Room for titles and labels around the largest grid.
    static constexpr std::size_t kMostFields = navlib::kMaxSide + 64;
    /// A spreadsheet may save all its rows, used or not.
    static constexpr std::size_t kMostRows = std::size_t{1} << 20;
    static constexpr qsizetype kMostSharedTokens = 1 << 16;

    [[noreturn]] void refuseSize() const {
        failIn(path_, QString("line %1: the grid is larger than the limit of %2 x %2")
                          .arg(line_)
                          .arg(navlib::kMaxSide));
    }

    void readRow() {
        TableText::Row row{.line = ++line_, .fields = 0, .tokens = {}};
        if (table_.rows.size() > kMostRows)
            refuseSize();
        do {
            ++row.fields;
            if (const QStringView field = readField(); !field.isEmpty()) {
                if (row.fields > kMostFields || filledRows_ > kMostFields)
                    refuseSize();
                row.tokens.resize(row.fields - 1);
                row.tokens.push_back(tokenOf(field));
            }
        } while (skip(table_.separator));
        skip('\r');
        skip('\n');
        filledRows_ += row.tokens.empty() ? 0 : 1;
        if (row.fields > 1 || !row.tokens.empty())
            table_.rows.push_back(std::move(row));
    }

    QStringView readField() {
        while (skip(' ')) {
        }
        bool quoted = false;
        const auto end = std::ranges::find_if(rest_, [&](QChar c) {
            quoted = quoted != (c == '"' && rest_.front() == '"');
            return endsLine(c) || (!quoted && c == table_.separator);
        });
        const QStringView field = QStringView(rest_.begin(), end).trimmed();
        rest_ = QStringView(end, rest_.end());
        const bool inQuotes = field.size() >= 2 && field.front() == '"' && field.back() == '"';
        return inQuotes ? field.sliced(1).chopped(1).trimmed() : field;
    }

    std::uint32_t tokenOf(QStringView field) {
        const auto fresh = static_cast<std::uint32_t>(table_.tokens.size());
        const std::uint32_t index = shared_.value(field, fresh);
        if (index == fresh) {
            table_.tokens.push_back({field, line_});
            if (shared_.size() < kMostSharedTokens)
                shared_.insert(field, fresh);
        }
        ++table_.tokens[index].count;
        return index;
    }

    bool skip(QChar c) {
        const bool found = rest_.startsWith(c);
        if (found)
            rest_ = rest_.sliced(1);
        return found;
    }

    QStringView rest_;
    QString path_;
    TableText table_;
    QHash<QStringView, std::uint32_t> shared_;
    int line_ = 0;
    std::size_t filledRows_ = 0;
};

} // namespace

TableText splitTable(QStringView text, const QString& path) { return TableSplitter(text, path).split(); }

} // namespace waypaint
