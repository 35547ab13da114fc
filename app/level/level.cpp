#include "level/level.h"

namespace waypaint {

Level::Level(int width, int height)
    : grid{width, height},
      walls(width, height),
      thinWalls(width, height),
      terrain(width, height),
      exits(width, height),
      costs(width, height) {}

Level::Level(const Level& other) = default;
Level::Level(Level&& other) noexcept = default;
Level& Level::operator=(const Level& other) = default;
Level& Level::operator=(Level&& other) noexcept = default;
Level::~Level() = default;
bool Level::operator==(const Level& other) const = default;

} // namespace waypaint
