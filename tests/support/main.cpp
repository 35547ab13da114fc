#include "support/test.h"

#include <QStandardPaths>

#include <iostream>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

// Usage: test_<folder> FILE_STEM [Qt Test arguments]
int main(int argc, char** argv) {
    // Properties run from a fixed seed unless RC_PARAMS chooses another.
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");
    QStandardPaths::setTestModeEnabled(true);
    const Application application(argc, argv);
    QStringList arguments = Application::arguments();
    const auto test = testing::registry().find(arguments.value(1).toStdString());
    if (test == testing::registry().end()) {
        std::cerr << "Name one of these tests:\n";
        for (const auto& entry : testing::registry())
            std::cerr << "  " << entry.first << '\n';
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(test->second().get(), arguments);
}
