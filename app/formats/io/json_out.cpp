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

JsonOut JsonOut::numbers(std::span<const double> values) { return numberArray(values); }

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
    : text_('[' + QByteArray::number(cell.x) + ", " + QByteArray::number(cell.y) + ']') {
    if (cell.floor != 0)
        text_.insert(text_.size() - 1, ", " + QByteArray::number(cell.floor));
}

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

JsonOut JsonOut::generated(std::size_t count, std::function<JsonOut(std::size_t)> make) {
    JsonOut result = array();
    result.generator_ = std::make_shared<const Generator>(Generator{count, std::move(make)});
    return result;
}

void JsonOut::add(std::string_view key, JsonOut value) {
    value.key_ = JsonOut(key).text_;
    append(std::move(value));
}

void JsonOut::append(JsonOut item) {
    spread_ = spread_ || (item.spread_ && item.itemCount() > 0);
    items_.push_back(std::move(item));
}

QByteArray JsonOut::toText() const {
    QByteArray text;
    writeTo([&](QByteArrayView bytes) { text += bytes; });
    return text;
}

void JsonOut::writeTo(const ByteSink& sink) const {
    QByteArray pending;
    write(pending, sink, 0);
    sink(pending.append('\n'));
}

void JsonOut::write(QByteArray& pending, const ByteSink& sink, qsizetype indent) const {
    constexpr qsizetype kPieceBytes = 1 << 16;
    if (!key_.isEmpty())
        pending.append(key_).append(": ");
    if (itemCount() == 0) {
        pending += text_;
        return;
    }
    pending += text_.front();
    for (std::size_t i = 0; i < itemCount(); ++i) {
        if (i > 0)
            pending += spread_ ? "," : ", ";
        if (spread_)
            pending.append('\n').append(indent + 2, ' ');
        if (generator_)
            generator_->make(i).write(pending, sink, indent + 2);
        else
            items_[i].write(pending, sink, indent + 2);
        if (pending.size() >= kPieceBytes) {
            sink(pending);
            pending.resize(0);
        }
    }
    if (spread_)
        pending.append('\n').append(indent, ' ');
    pending += text_.back();
}

} // namespace waypaint
