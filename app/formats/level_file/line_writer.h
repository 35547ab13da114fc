#pragma once

#include "formats/io/json_out.h"

#include <vector>

namespace waypaint {

/// Writes a JSON object as a stream of lines, with control over which are set apart. Git merges edits
/// to two lines only if an unchanged one lies between them.
class LineWriter {
public:
    explicit LineWriter(ByteSink sink) : sink_(std::move(sink)) {}

    /// Each of these is one line, in an object or in a list.
    void member(std::string_view key, const JsonOut& value);
    void item(const JsonOut& value);
    /// A line that is JSON already.
    void line(const QByteArray& text);

    void openObject(std::string_view key);
    void openList(std::string_view key);
    /// An item: the object `head`, and on the same line the start of one more member, the object `key`.
    void openObjectIn(const JsonOut& head, std::string_view key);
    void close();

    /// Leaves an empty line before the next one.
    void gap() { gap_ = true; }

    void finish();

    static QByteArray textOf(const JsonOut& value) { return value.toText().chopped(1); }

private:
    void open(const QByteArray& text, const char* closer);
    void startLine();

    ByteSink sink_;
    QByteArray pending_ = "{";
    std::vector<const char*> closers_ = {"}"};
    bool first_ = true; ///< The innermost list or object is empty so far.
    bool gap_ = false;
};

} // namespace waypaint
