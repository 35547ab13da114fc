#include "cli/run.h"

#include <QGuiApplication>
#include <QLoggingCategory>
#include <QScopeGuard>

#include <csignal>
#include <iostream>
#include <memory>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>
#endif

int main(int argc, char** argv) {
#ifdef Q_OS_WIN
    // The output is UTF-8 with plain line ends, as elsewhere. The console outlives us, so it gets its code
    // page back.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    const auto restore = qScopeGuard([page = GetConsoleOutputCP()] {
        std::cout.flush();
        SetConsoleOutputCP(page);
    });
    SetConsoleOutputCP(CP_UTF8);
#else
    // A write past the limit on file sizes then fails with a message, like one to a full disk.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    // It never needs a display. Windows always has one, and there Qt finds no fonts off screen.
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    QLoggingCategory::setFilterRules("default.warning=false"); // An error is one message, and ours.
    // Only drawing text needs a GUI application, which is slow to start.
    const bool draws = argc > 1 && std::string_view(argv[1]) == "render";
    const auto application = draws ? std::make_unique<QGuiApplication>(argc, argv)
                                   : std::make_unique<QCoreApplication>(argc, argv);
    std::vector<std::string> arguments;
    for (const QString& argument : QCoreApplication::arguments().mid(1))
        arguments.push_back(argument.toStdString());
    std::ios::sync_with_stdio(false);
    return waypaint::cli::run(std::move(arguments), std::cout, std::cerr);
}
