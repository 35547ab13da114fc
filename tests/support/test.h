#pragma once

#include <QTest>
#include <rapidcheck.h>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace testing {

using TestFactory = std::function<std::unique_ptr<QObject>()>;

/// The program's test classes, by the stem of their file.
inline std::map<std::string, TestFactory>& registry() {
    static std::map<std::string, TestFactory> tests;
    return tests;
}

template <class Test> bool registerTest(const char* file) {
    registry()[std::filesystem::path(file).stem().string()] = [] { return std::make_unique<Test>(); };
    return true;
}

} // namespace testing

/// Follows the one test class of a *_test.cpp file.
#define WAYPAINT_TEST(Class) const bool registered##Class = testing::registerTest<Class>(__FILE__);
