#include "formats/io/json_in.h"

#include "formats/io/files.h"
#include "formats/io/repeated_key.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace waypaint {

JsonIn JsonIn::parse(const QByteArray& bytes, const QString& file) {
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &error);
    const auto lineAt = [&](qsizetype offset) {
        return QObject::tr("line %1").arg(
            QString::number(QByteArrayView(bytes).first(std::min(offset, bytes.size())).count('\n') + 1));
    };
    if (error.error == QJsonParseError::NoError) {
        if (const auto key = findRepeatedKey({bytes.begin(), bytes.end()})) {
            failIn(file,
                   QObject::tr("%1: the key '%2' is on %3 too, as a bad merge leaves it; join the two")
                       .arg(lineAt(key->again.data() - bytes.data()), QString::fromUtf8(key->again).left(40),
                            lineAt(key->first.data() - bytes.data())));
        }
        return {document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object()), file, {}};
    }
    if (const qsizetype conflict = bytes.indexOf("\n<<<<<<< "); conflict >= 0)
        failIn(file, QObject::tr("%1: a merge conflict has not been resolved").arg(lineAt(conflict + 1)));
    if (error.error == QJsonParseError::DeepNesting)
        failIn(file,
               QObject::tr("%1: the JSON is nested deeper than the limit of 1024").arg(lineAt(error.offset)));
    if (bytes.trimmed().isEmpty())
        failIn(file, QObject::tr("is empty"));
    failIn(file, QObject::tr("%1: the JSON is damaged or cut off (%2)")
                     .arg(lineAt(error.offset), error.errorString()));
}

JsonIn JsonIn::load(const QString& file) { return parse(readFile(file), file); }

JsonIn JsonIn::operator[](const QString& key) const {
    expect(!*this || value_.isObject(), QT_TRANSLATE_NOOP("JsonIn", "an object"));
    return {value_[key], file_, place_.isEmpty() ? key : place_ + '.' + key};
}

std::vector<JsonIn> JsonIn::items() const {
    expect(!*this || value_.isArray(), QT_TRANSLATE_NOOP("JsonIn", "a list"));
    const QJsonArray array = value_.toArray();
    std::vector<JsonIn> result;
    result.reserve(static_cast<std::size_t>(array.size()));
    for (qsizetype i = 0; i < array.size(); ++i)
        result.emplace_back(array[i], file_, place_ + '[' + QString::number(i) + ']');
    return result;
}

std::vector<std::pair<std::string, JsonIn>> JsonIn::members() const {
    expect(!*this || value_.isObject(), QT_TRANSLATE_NOOP("JsonIn", "an object"));
    std::vector<std::pair<std::string, JsonIn>> result;
    for (const QString& key : value_.toObject().keys())
        result.emplace_back(key.toStdString(), (*this)[key]);
    return result;
}

void JsonIn::allowOnly(std::initializer_list<const char*> keys, std::span<const char* const> more) const {
    for (const auto& [key, value] : members()) {
        if (std::ranges::find(keys, key) == keys.end() && std::ranges::find(more, key) == more.end())
            value.fail(QObject::tr("no such key is known"));
    }
}

bool JsonIn::flag() const {
    expect(value_.isBool(), QT_TRANSLATE_NOOP("JsonIn", "true or false"));
    return value_.toBool();
}

double JsonIn::number() const {
    expect(value_.isDouble(), QT_TRANSLATE_NOOP("JsonIn", "a number"));
    return value_.toDouble();
}

double JsonIn::numberIn(double low, double high) const {
    const double value = number();
    if (value < low || value > high)
        fail(QObject::tr("must be from %1 to %2").arg(low, 0, 'g', 12).arg(high, 0, 'g', 12));
    return value;
}

int JsonIn::integer() const {
    // The bound leaves room to add two of them.
    constexpr int kLargest = 1'000'000'000;
    expect(value_.isDouble() && value_.toDouble() == value_.toInt() &&
               std::abs(value_.toDouble()) <= kLargest,
           QT_TRANSLATE_NOOP("JsonIn", "a whole number of at most a billion"));
    return value_.toInt();
}

QString JsonIn::string() const {
    expect(value_.isString(), QT_TRANSLATE_NOOP("JsonIn", "text"));
    return value_.toString();
}

std::vector<JsonIn> JsonIn::pair() const {
    expect(value_.toArray().size() == 2, "[x, y]");
    return items();
}

navlib::Cell JsonIn::cell() const {
    const auto both = pair();
    return {both[0].integer(), both[1].integer()};
}

navlib::Point JsonIn::point() const {
    const auto both = pair();
    return {both[0].number(), both[1].number()};
}

void JsonIn::fail(const QString& cause) const {
    failIn(file_, place_.isEmpty() ? cause : place_ + ": " + cause);
}

void JsonIn::expect(bool holds, const char* what) const {
    if (!holds)
        fail(value_.isUndefined()
                 ? QObject::tr("is missing")
                 : QObject::tr("must be %1").arg(QCoreApplication::translate("JsonIn", what)));
}

} // namespace waypaint
