using System;
using System.Collections;
using System.Collections.Generic;

namespace Navlib
{
    /// <summary>Results that a query refills in place. Keep one, and no garbage is made.</summary>
    public class NavResults<T> : IReadOnlyList<T> where T : struct
    {
        internal T[] Items = new T[64];

        public int Count { get; internal set; }

        public T this[int index] =>
            (uint)index < (uint)Count ? Items[index] : throw new ArgumentOutOfRangeException(nameof(index));

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>If the call failed for want of room, makes room and returns true. Other failures throw.</summary>
        internal bool GrewAfter(NavError status)
        {
            if (status != NavError.ShortBuffer)
            {
                Native.Check(status);
                return false;
            }
            int needed = Native.navlib_needed_capacity();
            if (needed > Items.Length)
                Array.Resize(ref Items, Math.Max(needed, 2 * Items.Length));
            return true;
        }

        public struct Enumerator : IEnumerator<T>
        {
            readonly NavResults<T> results;
            int index;

            internal Enumerator(NavResults<T> results) { this.results = results; index = -1; }

            public T Current => results[index];
            public bool MoveNext() => ++index < results.Count;

            object IEnumerator.Current => Current;
            void IEnumerator.Reset() => index = -1;
            void IDisposable.Dispose() { }
        }
    }

    /// <summary>The start, each turning point and the end; empty unless found or partial.</summary>
    public sealed class NavPath : NavResults<NavWaypoint>
    {
        internal Native.Path Header = new Native.Path { Status = PathStatus.Unreachable, Goal = -1 };

        public PathStatus Status => Header.Status;
        public double Cost => Header.Cost;
        /// <summary>The goal's index in the request's list or else among the markers or the zones.</summary>
        public int Goal => Header.Goal;
        /// <summary>Its index in the request's Starts, if that has any.</summary>
        public int Start => Header.Start;
        public bool Optimal => Header.Optimal;
        public bool Smoothed => Header.Smoothed;
        public bool UsedIndex => Header.UsedIndex;
        /// <summary>False if the map has changed since a sliced search began.</summary>
        public bool Current => Header.Current;
        public ulong Expansions => Header.Expansions;

        internal unsafe Native.Path Over(NavWaypoint* pinnedItems)
        {
            Native.Path path = Header;
            path.Points = pinnedItems;
            path.Capacity = Items.Length;
            return path;
        }
    }

    /// <summary>A path's steps, and its cost by source. The sources add up to Total.</summary>
    public sealed unsafe class CostBreakdown : NavResults<StepCost>
    {
        internal Native.Breakdown Sums;

        public double Total => Sums.Total;
        /// <summary>What the way would cost if every cell cost 1.</summary>
        public double Distance => Sums.Distance;
        /// <summary>From the 0.01 floor and from fixed cell costs.</summary>
        public double Adjustments => Sums.Adjustments;
        public double Turns => Sums.Turns;
        public double Links => Sums.Links;
        /// <summary>From the profile's WallCost.</summary>
        public double NearWalls => Sums.NearWalls;

        /// <summary>The terrain's cost above 1.</summary>
        public double Terrain(int index)
        {
            fixed (double* values = Sums.Terrains) return At(values, index, Native.MaxTerrains);
        }

        public double Layer(int index)
        {
            fixed (double* values = Sums.Layers) return At(values, index, Native.MaxLayers);
        }

        /// <summary>Not a cost: the path's length weighted by the layer's value / 255.</summary>
        public double Exposure(int layer)
        {
            fixed (double* values = Sums.Exposure) return At(values, layer, Native.MaxLayers);
        }

        static double At(double* values, int index, int count) =>
            (uint)index < (uint)count ? values[index] : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
