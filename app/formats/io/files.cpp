#include "formats/io/files.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>
#include <QTextStream>

namespace waypaint {

void failIn(const QString& path, const QString& cause) {
    throw UserError((path.isEmpty() ? cause : QDir::toNativeSeparators(path) + ": " + cause).toStdString());
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failIn(path, "cannot be read: " + file.errorString());
    if (file.size() > kMaxFileBytes)
        failIn(path, "is larger than the limit of 2 GiB");
    QByteArray bytes = file.readAll();
    if (file.error() != QFile::NoError)
        failIn(path, "cannot be read: " + file.errorString());
    return bytes;
}

QString readText(const QString& path) {
    QString text = QTextStream(readFile(path)).readAll();
    if (text.contains(QChar::Null))
        failIn(path, "is not text; save it as plain text in UTF-8");
    return text;
}

void writeFile(const QString& path, QByteArrayView bytes, const WriteHooks& hooks) {
    streamFile(path, [&](const ByteSink& sink) { sink(bytes); }, hooks);
}

void streamFile(const QString& path, const std::function<void(const ByteSink&)>& produce,
                const WriteHooks& hooks) {
    QSaveFile file(path);
    const auto require = [&](bool done) {
        if (!done)
            failIn(path, "cannot be written: " + file.errorString());
    };
    require(file.open(QIODevice::WriteOnly));
    produce([&](QByteArrayView bytes) {
        hooks.poll();
        require(file.write(bytes.data(), bytes.size()) == bytes.size());
    });
    require(file.flush()); // Before Qt 6.8, commit() overlooks an error in its own last flush.
    hooks.beforeReplacing();
    require(file.commit());
}

QString resolvePath(const QString& path, const QString& referrer) {
    const QString portable = QString(path).replace('\\', '/');
    return QDir::cleanPath(QFileInfo(referrer).absoluteDir().absoluteFilePath(portable));
}

QString relativePath(const QString& path, const QString& referrer) {
    return referrer.isEmpty() ? path : QFileInfo(referrer).absoluteDir().relativeFilePath(path);
}

QString absolutePath(const QString& path) { return QDir::cleanPath(QFileInfo(path).absoluteFilePath()); }

QString suffixOf(const QString& path) { return QFileInfo(path).suffix().toLower(); }

} // namespace waypaint
