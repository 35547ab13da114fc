using UnityEngine;

namespace Navlib
{
    // Cells and positions convert to and from Unity's vectors by themselves.
    public partial struct Cell
    {
        public static implicit operator Cell(Vector2Int cell) => new Cell(cell.x, cell.y);
        /// <summary>z is the floor.</summary>
        public static implicit operator Cell(Vector3Int cell) => new Cell(cell.x, cell.y, cell.z);
        public static explicit operator Vector2Int(Cell cell) => new Vector2Int(cell.X, cell.Y);
        public static explicit operator Vector3Int(Cell cell) => new Vector3Int(cell.X, cell.Y, cell.Floor);
    }

    public partial struct WorldPoint
    {
        public static implicit operator WorldPoint(Vector2 point) => new WorldPoint(point.x, point.y);
        public static implicit operator Vector2(WorldPoint point) => new Vector2((float)point.X, (float)point.Y);
    }
}
