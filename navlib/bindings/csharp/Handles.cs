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

        /// <summary>Keeps what C has lent from being freed, by the collector or another thread, until the loan ends.</summary>
        public Loan Borrow()
        {
            bool added = false;
            DangerousAddRef(ref added);
            return new Loan { Lender = this };
        }

        public struct Loan : IDisposable
        {
            public NavHandle Lender;

            public void Dispose() => Lender.DangerousRelease();
        }
    }
}
