#include "formats/io/files.h"

#include <QDir>
#include <QFile>
#include <QObject>
#include <QRegularExpression>
#include <QSaveFile>
#include <QTextStream>
#include <QThread>

#include <filesystem>

namespace waypaint {
namespace {

// Windows replaces no file that is open, even if only a game or a virus scanner reads it for a moment.
#ifdef Q_OS_WIN
constexpr int kReplaceAttempts = 5;
#else
constexpr int kReplaceAttempts = 1;
#endif

/// The path with no link among its folders, and each ".." taken as the system takes it.
QString withRealFolder(const QString& path) {
#ifdef Q_OS_WIN
    // Windows takes ".." before it follows links. MinGW's <filesystem> puts //server/share on the current
    // drive.
    const QFileInfo file(QDir::cleanPath(path));
    const QString folder = file.dir().canonicalPath();
    return folder.isEmpty() ? file.filePath() : QDir(folder).filePath(file.fileName());
#else
    const std::filesystem::path given(path.toStdU16String());
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::weakly_canonical(given.parent_path(), error);
    return error ? path : QString::fromStdU16String((folder / given.filename()).generic_u16string());
#endif
}

/// `tidy`, unless `path` is another file and exists. From a linked folder, ".." leads to its target's parent.
QString unlessLinksMislead(const QString& tidy, const QString& path) {
    return QFileInfo::exists(path) && !isSameFile(tidy, withRealFolder(path)) ? withRealFolder(path) : tidy;
}

/// The folder in which the file really lies.
QDir realFolderOf(const QString& path) {
    const QString target = QFileInfo(path).canonicalFilePath();
    return QFileInfo(target.isEmpty() ? withRealFolder(absolutePath(path)) : target).dir();
}

} // namespace

void failIn(const QString& path, const QString& cause) {
    throw UserError((path.isEmpty() ? cause : QDir::toNativeSeparators(path) + ": " + cause).toStdString());
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failIn(path, QObject::tr("cannot be read: %1").arg(file.errorString()));
    if (file.size() > kMaxFileBytes)
        failIn(path, QObject::tr("is larger than the limit of 2 GiB"));
    QByteArray bytes = file.readAll();
    if (file.error() != QFile::NoError)
        failIn(path, QObject::tr("cannot be read: %1").arg(file.errorString()));
    return bytes;
}

QString readText(const QString& path) {
    QString text = QTextStream(readFile(path)).readAll();
    if (text.contains(QChar::Null))
        failIn(path, QObject::tr("is not text; save it as plain text in UTF-8"));
    return text;
}

void writeFile(const QString& path, QByteArrayView bytes, const WriteHooks& hooks) {
    streamFile(path, [&](const ByteSink& sink) { sink(bytes); }, hooks);
}

void streamFile(const QString& path, const std::function<void(const ByteSink&)>& produce,
                const WriteHooks& hooks) {
    // These are links to whatever is open, which may be a log that is only being added to.
    static const QRegularExpression streams(R"(^/dev/(std(in|out|err)$|fd/)|^/proc/[^/]+/fd/)");
    if (const QFileInfo old(path);
        (old.exists() && !old.isFile()) || old.absoluteFilePath().contains(streams))
        failIn(path, QObject::tr("cannot be written: it is a folder, a pipe or a device"));
    for (int attempt = 1;; ++attempt) {
        QSaveFile file(path);
        const auto require = [&](bool done) {
            if (!done)
                failIn(path, QObject::tr("cannot be written: %1").arg(file.errorString()));
        };
        require(file.open(QIODevice::WriteOnly));
        produce([&](QByteArrayView bytes) {
            hooks.poll();
            require(file.write(bytes.data(), bytes.size()) == bytes.size());
        });
        require(file.flush()); // Before Qt 6.8, commit() overlooks an error in its own last flush.
        if (attempt == 1)
            hooks.beforeReplacing();
        if (file.commit())
            return;
        require(file.error() == QFile::RenameError && attempt < kReplaceAttempts);
        QThread::msleep(5UL << (2 * attempt));
    }
}

QString resolvePath(const QString& path, const QString& referrer) {
    const QString portable = QString(path).replace('\\', '/');
    const QString tidy = QDir::cleanPath(QFileInfo(referrer).absoluteDir().absoluteFilePath(portable));
    return referrer.isEmpty() ? tidy : unlessLinksMislead(tidy, realFolderOf(referrer).filePath(portable));
}

QString relativePath(const QString& path, const QString& referrer) {
    if (referrer.isEmpty())
        return path;
    // Of the ways that lead there from the referrer's real folder, the shortest is likeliest to hold in
    // another checkout.
    const QDir folder = realFolderOf(referrer);
    const QString real = withRealFolder(path);
    QString shortest = folder.relativeFilePath(real);
    for (const QDir& start : {folder, QFileInfo(referrer).absoluteDir()}) {
        const QString way = start.relativeFilePath(path);
        if (way.count('/') <= shortest.count('/') && withRealFolder(folder.filePath(way)) == real)
            shortest = way;
    }
    return shortest;
}

QString absolutePath(const QString& path) {
    return unlessLinksMislead(QDir::cleanPath(QFileInfo(path).absoluteFilePath()),
                              QDir::current().filePath(path));
}

bool isSameFile(const QString& one, const QString& other) {
    std::error_code error;
    return std::filesystem::equivalent(one.toStdU16String(), other.toStdU16String(), error);
}

QString suffixOf(const QString& path) { return QFileInfo(path).suffix().toLower(); }

} // namespace waypaint
