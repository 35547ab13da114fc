using System;
using static Navlib.Native;

namespace Navlib
{
    /// <summary>A cost and a step for each cell, filled by NavQuery.FindField.</summary>
    public sealed unsafe class NavField : IDisposable
    {
        /// <summary>The steps of CopyTo besides the eight headings.</summary>
        public const byte NoStep = StepNone, ByLink = StepByLink;

        internal readonly FieldHandle Handle;

        public NavField()
        {
            NavError status = navlib_field_create(out IntPtr created);
            Handle = NavHandle.Own(new FieldHandle(), status, created);
        }

        public void Dispose() => Handle.Dispose();

        /// <summary>Infinite if unreachable or outside the grid.</summary>
        public double CostAt(Cell cell)
        {
            double cost;
            Check(navlib_field_cost(Handle, cell, &cost));
            return cost;
        }

        /// <summary>The next cell on the way to a source; null at a source or an unreachable cell.</summary>
        public NavWaypoint? Next(Cell cell)
        {
            byte found;
            NavWaypoint next;
            Check(navlib_field_next(Handle, cell, &found, &next));
            return found != 0 ? next : (NavWaypoint?)null;
        }

        /// <summary>The whole field, row by row and floor after floor. Either array may be null.</summary>
        public void CopyTo(float[] costs, byte[] steps = null)
        {
            int capacity = Math.Min(costs?.Length ?? int.MaxValue, steps?.Length ?? int.MaxValue);
            if (capacity == 0)
                throw new NavException(NavError.ShortBuffer, "the buffer is empty");
            fixed (float* costTarget = costs)
            fixed (byte* stepTarget = steps)
                Check(navlib_field_copy(Handle, costTarget, stepTarget, capacity));
        }
    }
}
