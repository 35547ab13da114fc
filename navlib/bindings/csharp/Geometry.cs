using System;
using static Navlib.Native;

// The fields of these structs are generated.
namespace Navlib
{
    public partial struct Cell : IEquatable<Cell>
    {
        public Cell(int x, int y, int floor = 0) { X = x; Y = y; Floor = floor; }

        public bool Equals(Cell other) => X == other.X && Y == other.Y && Floor == other.Floor;
        public override bool Equals(object other) => other is Cell cell && Equals(cell);
        public override int GetHashCode() => unchecked((Floor * 8209 + Y) * 8209 + X);
        public override string ToString() => X + "," + Y + (Floor == 0 ? "" : "," + Floor);
        public static bool operator ==(Cell a, Cell b) => a.Equals(b);
        public static bool operator !=(Cell a, Cell b) => !a.Equals(b);
    }

    public partial struct NavEdge
    {
        public NavEdge(Cell cell, Heading side) : this() { Cell = cell; Side = side; }
    }

    public partial struct WorldPoint
    {
        public WorldPoint(double x, double y) { X = x; Y = y; }
    }

    public partial struct CellRect
    {
        public CellRect(int x, int y, int width, int height, int floor = 0)
        {
            X = x; Y = y; Width = width; Height = height; Floor = floor;
        }
    }

    public partial struct NavWaypoint
    {
        public bool IsLink => Link >= 0;
    }

    public unsafe partial struct NavGrid
    {
        public NavGrid(int width, int height)
        {
            this = navlib_default_world_def().Grid;
            Width = width;
            Height = height;
        }

        /// <summary>Of floor 0.</summary>
        public CellRect Bounds => new CellRect(0, 0, Width, Height);

        /// <summary>The cell lies outside the grid if the position does.</summary>
        public Cell CellAt(WorldPoint position, int floor = 0)
        {
            Cell cell = navlib_cell_at(this, position);
            cell.Floor = floor;
            return cell;
        }

        public WorldPoint CentreOf(Cell cell) => navlib_centre_of(this, cell);

        /// <summary>Writes a cell's 4 or 6 corners, clockwise on screen, and returns how many.</summary>
        public int OutlineOf(Cell cell, WorldPoint[] corners)
        {
            int count;
            fixed (WorldPoint* target = NotNull(corners, nameof(corners)))
                Check(navlib_outline_of(this, cell, target, corners.Length, &count));
            return count;
        }

        /// <summary>The cell one move from a cell of the grid. It may lie outside.</summary>
        public Cell Neighbour(Cell cell, Heading direction)
        {
            Cell next;
            Check(navlib_neighbour(this, cell, direction, &next));
            return next;
        }
    }
}
