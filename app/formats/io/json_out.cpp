#include "formats/io/json_out.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QLocale>

#include <charconv>
#include <cmath>

namespace waypaint {

namespace {

template <class Number> JsonOut numberArray(std::span<const Number> values) {
    QByteArray text = "[";
    std::array<char, 32> digits{};
    for (const Number value : values) {
        if (text.size() > 1)
            text += ',';
        if (std::isfinite(static_cast<double>(value)))
            text.append(digits.data(),
                        std::to_chars(&digits.front(), &digits.back(), value).ptr - digits.data());
        else
            text += "null";
    }
    return JsonOut::verbatim(text + ']');
}

} // namespace

JsonOut JsonOut::numbers(std::span<const float> values) { return numberArray(values); }

JsonOut JsonOut::numbers(std::span<const std::uint8_t> values) { return numberArray(values); }

JsonOut::JsonOut(double value) {
    if (std::isfinite(value))
        text_ = QByteArray::number(value, 'g', QLocale::FloatingPointShortest);
}

JsonOut::JsonOut(std::string_view text) {
    const QJsonArray wrapped{QString::fromUtf8(QByteArrayView(text))};
    text_ = QJsonDocument(wrapped).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

JsonOut::JsonOut(navlib::Cell cell)
    : text_('[' + QByteArray::number(cell.x) + ", " + QByteArray::number(cell.y) + ']') {}

JsonOut::JsonOut(navlib::Point point) : JsonOut(array({point.x, point.y})) {}

JsonOut JsonOut::object(std::initializer_list<Member> members) {
    JsonOut result = verbatim("{}");
    for (const auto& [key, value] : members)
        result.add(key, value);
    return result;
}

JsonOut JsonOut::array(std::initializer_list<JsonOut> items) {
    JsonOut result = verbatim("[]");
    for (const JsonOut& item : items)
        result.append(item);
    return result;
}

JsonOut JsonOut::verbatim(QByteArray json) {
    JsonOut result;
    result.text_ = std::move(json);
    return result;
}

void JsonOut::add(std::string_view key, JsonOut value) {
    value.key_ = JsonOut(key).text_;
    append(std::move(value));
}

void JsonOut::append(JsonOut item) {
    spread_ = spread_ || (item.spread_ && !item.items_.empty());
    items_.push_back(std::move(item));
}

QByteArray JsonOut::toText() const {
    QByteArray out;
    write(out, 0);
    out += '\n';
    return out;
}

void JsonOut::write(QByteArray& out, qsizetype indent) const {
    if (!key_.isEmpty())
        out.append(key_).append(": ");
    if (items_.empty()) {
        out += text_;
        return;
    }
    out += text_.front();
    for (const JsonOut& item : items_) {
        if (&item != &items_.front())
            out += spread_ ? "," : ", ";
        if (spread_)
            out.append('\n').append(indent + 2, ' ');
        item.write(out, indent + 2);
    }
    if (spread_)
        out.append('\n').append(indent, ' ');
    out += text_.back();
}

} // namespace waypaint
