#include "formats/level_file/line_writer.h"

#include <utility>

namespace waypaint {

void LineWriter::member(std::string_view key, const JsonOut& value) {
    line(textOf(key) + ": " + textOf(value));
}

void LineWriter::item(const JsonOut& value) { line(textOf(value)); }

void LineWriter::line(const QByteArray& text) {
    constexpr qsizetype kPieceBytes = 1 << 16;
    if (!std::exchange(first_, false))
        pending_ += ',';
    startLine();
    pending_ += text;
    if (pending_.size() >= kPieceBytes) {
        sink_(pending_);
        pending_.resize(0);
    }
}

void LineWriter::openObject(std::string_view key) { open(textOf(key) + ": {", "}"); }

void LineWriter::openList(std::string_view key) { open(textOf(key) + ": [", "]"); }

void LineWriter::openObjectIn(const JsonOut& head, std::string_view key) {
    open(textOf(head).chopped(1) + ", " + textOf(key) + ": {", "}}");
}

void LineWriter::close() {
    const char* closer = closers_.back();
    closers_.pop_back();
    first_ = gap_ = false;
    startLine();
    pending_ += closer;
}

void LineWriter::finish() {
    close();
    sink_(pending_.append('\n'));
}

void LineWriter::open(const QByteArray& text, const char* closer) {
    line(text);
    closers_.push_back(closer);
    first_ = true;
}

void LineWriter::startLine() {
    pending_.append(std::exchange(gap_, false) ? "\n\n" : "\n").append(2 * std::ssize(closers_), ' ');
}

} // namespace waypaint
