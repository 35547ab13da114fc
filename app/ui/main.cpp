#include "ui/editor.h"
#include "ui/files/startup.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLibraryInfo>
#include <QTranslator>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Waypaint");
    QApplication::setApplicationName("Waypaint");
    QApplication::setApplicationVersion(WAYPAINT_VERSION);

    QTranslator qtWords;
    QTranslator ownWords;
    if (ownWords.load(QLocale(), "waypaint", "_", QApplication::applicationDirPath() + "/translations")) {
        QApplication::installTranslator(&ownWords);
        if (qtWords.load(QLocale(), "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
            QApplication::installTranslator(&qtWords);
    }

    QCommandLineParser parser;
    parser.setApplicationDescription(QObject::tr("Paints grid levels, and shows the paths through them."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("files", QObject::tr("Levels to open, or maps to import."), "[FILE...]");
    parser.process(application);

    waypaint::Editor editor;
    editor.show();
    waypaint::startUp(editor, parser.positionalArguments());
    return QApplication::exec();
}
