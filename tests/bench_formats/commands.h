#pragma once

/// Adds "cli/COMMAND/LEVEL/SIDE" for each command and level. They run waypaint-cli under GNU time.
void registerCommandBenchmarks();
