#pragma once

#include "cli/command.h"
#include "level/source.h"

namespace waypaint::cli {

/// The flags that spell out a `Mapping`.
class MappingOptions {
public:
    void addTo(CLI::App& command);

    /// `source` is the file being imported.
    Mapping resolve(const std::string& source) const;
    /// `kept`, with those parts of `resolved` for which a flag was given.
    Mapping amend(Mapping kept, const Mapping& resolved) const;

private:
    void addRuleOptions(CLI::App& command);
    void addMoveOptions(CLI::App& command);

    const CLI::App* command_ = nullptr;
    Mapping mapping_;
    std::string costImage_;
    std::string costRange_;
    bool allowUnmatched_ = false;
    bool guess_ = false;
};

void addAllowUnmatched(CLI::App& command, bool& allowed);
/// Makes optional those rules for walls that match nothing in the source as it is now.
void allowUnmatched(const std::string& source, Mapping& mapping);

} // namespace waypaint::cli
