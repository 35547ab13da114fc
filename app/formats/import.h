#pragma once

#include "formats/mapping/apply.h"
#include "level/user_error.h"

namespace waypaint {

/// The map does not say what is a wall, or which level is meant. The message lists the choices.
class MappingNeeded : public UserError {
public:
    using UserError::UserError;
};

class LevelNeeded : public MappingNeeded {
public:
    using MappingNeeded::MappingNeeded;
};

/// Imports a file of any supported format, and links the level to it. A mapping without rules takes
/// the format's own meaning, or throws `MappingNeeded`. Any thread may call it.
Imported importLevel(const QString& path, const Mapping& mapping = {});

/// The same for a map that has been read, with exactly the mapping's rules.
Imported importLevel(const SourceMap& map, Mapping mapping);

} // namespace waypaint
