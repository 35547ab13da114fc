using System;
using System.Runtime.InteropServices;

namespace Navlib
{
    // A SafeHandle outlives any call that uses it, throws once disposed, and is freed if forgotten.
    abstract class NavHandle : SafeHandle
    {
        protected NavHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        // Handles are made here and not by the marshaller, whose use of reflection a stripped build breaks.
        public static T Own<T>(T empty, NavError status, IntPtr created) where T : NavHandle
        {
            Native.Check(status);
            empty.SetHandle(created);
            return empty;
        }
    }

    sealed class MapHandle : NavHandle
    {
        protected override bool ReleaseHandle() { Native.navlib_map_destroy(handle); return true; }
    }

    sealed class QueryHandle : NavHandle
    {
        protected override bool ReleaseHandle() { Native.navlib_query_destroy(handle); return true; }
    }

    sealed class ChangesHandle : NavHandle
    {
        protected override bool ReleaseHandle() { Native.navlib_changes_destroy(handle); return true; }
    }

    sealed class FieldHandle : NavHandle
    {
        protected override bool ReleaseHandle() { Native.navlib_field_destroy(handle); return true; }
    }
}
