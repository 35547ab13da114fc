#pragma once

#include "formats/io/byte_sink.h"
#include "level/user_error.h"

#include <QByteArray>
#include <QString>

#include <functional>

namespace waypaint {

/// Qt's JSON parser counts bytes in an int. The largest level stays below this.
inline constexpr qint64 kMaxFileBytes = 0x7FFFFFFF;

/// Throws a `UserError` that reads "path: cause".
[[noreturn]] void failIn(const QString& path, const QString& cause);

/// The result's value. Throws its error with the file's name before it.
template <class T> T orFailIn(const QString& path, navlib::Result<T> result) {
    if (!result)
        failIn(path, QString::fromStdString(translatedMessage(result.error())));
    return *std::move(result);
}

inline void orFailIn(const QString& path, const navlib::Result<>& result) {
    if (!result)
        failIn(path, QString::fromStdString(translatedMessage(result.error())));
}

QByteArray readFile(const QString& path);
QString readText(const QString& path);

/// Either may throw, to stop the writing.
struct WriteHooks {
    std::function<void()> poll = [] {};            ///< Runs now and then.
    std::function<void()> beforeReplacing = [] {}; ///< Runs once the bytes are safely written.
};

/// Replaces the file whole, or throws and leaves it as it was.
void writeFile(const QString& path, QByteArrayView bytes, const WriteHooks& hooks = {});
/// The same for a file too large to hold in memory. `produce` may throw, and may be run again.
void streamFile(const QString& path, const std::function<void(const ByteSink&)>& produce,
                const WriteHooks& hooks = {});

/// The absolute form of `path`, which the file `referrer` names relative to its own folder.
QString resolvePath(const QString& path, const QString& referrer);
/// The inverse of `resolvePath`. Without a referrer, the path stays as it is.
QString relativePath(const QString& path, const QString& referrer);

QString absolutePath(const QString& path);

/// Whether both exist and are one file, through whatever links.
bool isSameFile(const QString& one, const QString& other);

/// In lower case, without the dot.
QString suffixOf(const QString& path);

} // namespace waypaint
