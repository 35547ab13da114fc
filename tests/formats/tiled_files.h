#pragma once

#include <QByteArray>

namespace testing {

/// A 3 x 2 map of 16-pixel cells. `attributes` replaces the map's own.
inline QByteArray tmx(const QByteArray& body,
                      const QByteArray& attributes =
                          "orientation='orthogonal' width='3' height='2' tilewidth='16' tileheight='16'") {
    return "<?xml version='1.0' encoding='UTF-8'?>\n<map " + attributes + ">" + body + "</map>";
}

inline QByteArray tileset(const QByteArray& tiles = {}) {
    return "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16'><image source='set.png'/>" +
           tiles + "</tileset>";
}

inline QByteArray csvLayer(const QByteArray& name, const QByteArray& cells) {
    return "<layer name='" + name + "'><data encoding='csv'>\n" + cells + "\n</data></layer>";
}

inline QByteArray objectLayer(const QByteArray& name, const QByteArray& objects) {
    return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>";
}

/// `attributes` are those of one property.
inline QByteArray withProperty(const QByteArray& attributes, const QByteArray& content = {}) {
    return "<properties><property " + attributes + ">" + content + "</property></properties>";
}

inline QByteArray tileWith(int id, const QByteArray& content, const QByteArray& attributes = {}) {
    return "<tile id='" + QByteArray::number(id) + "' " + attributes + ">" + content + "</tile>";
}

/// JSON written with single quotes.
inline QByteArray json(QByteArray text) { return text.replace('\'', '"'); }

} // namespace testing
