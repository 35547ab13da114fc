#pragma once

#include "analysis/findings.h"

#include <QByteArray>

namespace waypaint::cli {

/// What `check` found in one file.
struct CheckReport {
    std::string file;
    std::vector<Finding> findings = {};
    std::string error = {}; ///< Why the file could not be checked.

    std::ptrdiff_t count(Finding::Outcome outcome) const {
        return std::ranges::count(findings, outcome, &Finding::outcome);
    }
};

QString reportText(const CheckReport& report, bool listPasses);
/// One line.
QByteArray reportJson(const CheckReport& report);
/// A test suite for each file, and a test case for each finding. A warning passes, with its text as output.
QByteArray junitXml(std::span<const CheckReport> reports);

} // namespace waypaint::cli
