#pragma once

#include "formats/import.h"
#include "formats/reimport/questions.h"

namespace waypaint {

/// What a linked level's source gives now, with the mapping that the level remembers.
Imported importAgain(const Source& source);

/// Brings into a linked level what differs between its last import and `fresh`, and links it as `fresh` is.
/// Whatever was painted, placed, changed or deleted in Waypaint stays so, and moves as the source's content
/// has, or in a world as its map has. Where the answers leave that in doubt, it throws `ShiftNeeded` or
/// `WorkStranded`.
Imported mergeImport(const Level& level, Imported fresh, const ReimportAnswers& answers = {});

/// Both of those.
Imported reimportLevel(const Level& level, const ReimportAnswers& answers = {});

/// Whether a re-import would bring anything.
bool hasSourceChanged(const Source& source, const Imported& fresh);

/// Why the level cannot be trusted to match its source, to follow the source's name: it has changed, or it
/// cannot be read. Empty if all is well. It reads the source's files.
QString sourceProblem(const Source& source);

/// Whether the level is more than its last import, so that replacing it would lose work.
bool hasOwnWork(const Level& level);

} // namespace waypaint
