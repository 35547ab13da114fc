using System;

// Structs that cross to C have its layout and hold no bool, so they pass without being copied.
// Names avoid those of UnityEngine and System.IO, such as Rect, Grid and Path.
namespace Navlib
{
    /// <summary>x grows right and y down, from 0,0.</summary>
    public struct Cell : IEquatable<Cell>
    {
        public int X, Y;

        public Cell(int x, int y) { X = x; Y = y; }

        public bool Equals(Cell other) => X == other.X && Y == other.Y;
        public override bool Equals(object other) => other is Cell cell && Equals(cell);
        public override int GetHashCode() => unchecked(Y * 8209 + X);
        public override string ToString() => X + "," + Y;
        public static bool operator ==(Cell a, Cell b) => a.Equals(b);
        public static bool operator !=(Cell a, Cell b) => !a.Equals(b);
    }

    /// <summary>In the game's own units.</summary>
    public struct WorldPoint
    {
        public double X, Y;

        public WorldPoint(double x, double y) { X = x; Y = y; }
    }

    public struct CellRect
    {
        public int X, Y, Width, Height;

        public CellRect(int x, int y, int width, int height) { X = x; Y = y; Width = width; Height = height; }
    }

    /// <summary>Clockwise as seen on screen. In a mask of directions, bit n stands for direction n.</summary>
    public enum Heading { East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast }

    public struct NavWaypoint
    {
        public Cell Cell;
        /// <summary>The index of the link that leads here, or -1.</summary>
        public int Link;

        public bool IsLink => Link >= 0;
    }

    /// <summary>A grid's size and its place in the game's world.</summary>
    public struct NavGrid
    {
        public int Width, Height;
        public WorldPoint CellSize;
        /// <summary>The top left corner of cell 0,0.</summary>
        public WorldPoint Origin;

        public NavGrid(int width, int height) : this()
        {
            Width = width;
            Height = height;
            CellSize = new WorldPoint(1, 1);
        }

        public CellRect Bounds => new CellRect(0, 0, Width, Height);

        /// <summary>The cell lies outside the grid if the position does.</summary>
        public Cell CellAt(WorldPoint position) => Native.navlib_cell_at(this, position);
        public WorldPoint CentreOf(Cell cell) => Native.navlib_centre_of(this, cell);
    }
}
