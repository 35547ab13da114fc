#pragma once

#include "formats/io/byte_sink.h"

#include <navlib/geometry.h>

#include <QByteArray>

#include <concepts>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace waypaint {

/// A JSON value to write. Unlike Qt's, it keeps its keys in order and puts each small object on one
/// line, which is what makes a file read and diff well.
class JsonOut {
public:
    using Member = std::pair<std::string_view, JsonOut>;

    JsonOut() = default; ///< null
    JsonOut(bool value) : text_(value ? "true" : "false") {}
    JsonOut(std::integral auto value) : text_(QByteArray::number(static_cast<qint64>(value))) {}
    /// The shortest text that reads back as the same number; null if it is not finite.
    JsonOut(double value);
    JsonOut(std::string_view text);
    JsonOut(const std::string& text) : JsonOut(std::string_view(text)) {}
    JsonOut(const char* text) : JsonOut(std::string_view(text)) {}
    JsonOut(navlib::Cell cell);   ///< [x, y], or above floor 0 [x, y, floor]
    JsonOut(navlib::Point point); ///< [x, y]

    static JsonOut object(std::initializer_list<Member> members = {});
    static JsonOut array(std::initializer_list<JsonOut> items = {});
    /// `json` must be valid already.
    static JsonOut verbatim(QByteArray json);

    template <class Items, class Convert = std::identity>
    static JsonOut arrayOf(const Items& items, const Convert& convert = {}) {
        JsonOut result = array();
        for (const auto& item : items)
            result.append(convert(item));
        return result;
    }

    /// An array with a line for each item.
    template <class Items, class Convert = std::identity>
    static JsonOut listOf(const Items& items, const Convert& convert = {}) {
        JsonOut result = arrayOf(items, convert);
        result.spread();
        return result;
    }

    /// An array whose items are made one by one as it is written, so that they are never all in memory.
    static JsonOut generated(std::size_t count, std::function<JsonOut(std::size_t)> make);

    /// A long array, in a fraction of the time and memory that `arrayOf` would take.
    static JsonOut numbers(std::span<const float> values);
    static JsonOut numbers(std::span<const double> values);
    static JsonOut numbers(std::span<const std::uint8_t> values);

    void add(std::string_view key, JsonOut value);
    void append(JsonOut item);
    /// Gives each item a line of its own. Whatever holds this value is then spread too.
    void spread() { spread_ = true; }

    /// Ends with a line break.
    QByteArray toText() const;
    /// The same text, piece by piece.
    void writeTo(const ByteSink& sink) const;

private:
    struct Generator {
        std::size_t count;
        std::function<JsonOut(std::size_t)> make;
    };

    std::size_t itemCount() const { return generator_ ? generator_->count : items_.size(); }
    void write(QByteArray& pending, const ByteSink& sink, qsizetype indent) const;

    QByteArray text_ = "null"; ///< A scalar, or a container's two brackets.
    QByteArray key_;           ///< Quoted, if this is a member of an object.
    std::vector<JsonOut> items_;
    std::shared_ptr<const Generator> generator_; ///< Stands in for `items_`.
    bool spread_ = false;
};

} // namespace waypaint
