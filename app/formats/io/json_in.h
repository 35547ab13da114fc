#pragma once

#include <navlib/geometry.h>

#include <QJsonValue>
#include <QString>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace waypaint {

/// A JSON value that knows where it stands. Reading it as what it is not throws a `UserError` that
/// names the file and the place. The forms with a fallback accept an absent or null value.
class JsonIn {
public:
    JsonIn(QJsonValue value, QString file, QString place)
        : value_(std::move(value)), file_(std::move(file)), place_(std::move(place)) {}

    static JsonIn parse(const QByteArray& bytes, const QString& file);
    static JsonIn load(const QString& file);

    const QString& file() const { return file_; }
    const QJsonValue& raw() const { return value_; }
    /// Neither absent nor null.
    explicit operator bool() const { return !value_.isUndefined() && !value_.isNull(); }

    /// Any member of an absent value is absent.
    JsonIn operator[](const QString& key) const;
    JsonIn operator[](const char* key) const { return (*this)[QString::fromUtf8(key)]; }
    /// An absent value has no items and no members.
    std::vector<JsonIn> items() const;
    std::vector<std::pair<std::string, JsonIn>> members() const;
    /// Refuses any other key, which is likely a slip of the hand that would go unnoticed.
    void allowOnly(std::initializer_list<const char*> keys, std::span<const char* const> more = {}) const;

    bool flag() const;
    double number() const;
    int integer() const;
    QString string() const;
    std::string text() const { return string().toStdString(); }
    navlib::Cell cell() const;
    navlib::Point point() const;

    bool flag(bool fallback) const { return *this ? flag() : fallback; }
    double number(double fallback) const { return *this ? number() : fallback; }
    int integer(int fallback) const { return *this ? integer() : fallback; }
    QString string(const QString& fallback) const { return *this ? string() : fallback; }
    std::string text(const std::string& fallback) const { return *this ? text() : fallback; }

    double numberIn(double low, double high) const;

    /// `convert(item)` for each item.
    template <class Convert> auto list(const Convert& convert) const {
        std::vector<std::invoke_result_t<Convert, const JsonIn&>> result;
        for (const JsonIn& item : items())
            result.push_back(std::invoke(convert, item));
        return result;
    }

    [[noreturn]] void fail(const QString& cause) const;

private:
    void expect(bool holds, const char* what) const;
    std::vector<JsonIn> pair() const;

    QJsonValue value_;
    QString file_;
    QString place_; ///< Such as "layers[2].weight".
};

} // namespace waypaint
