using System;
using static Navlib.Native;

namespace Navlib
{
    /// <summary>A sweeping change from NavMap.Prepare. One thread uses it at a time. Dispose of it, published or not.</summary>
    public sealed unsafe class NavPreparedChange : IDisposable
    {
        internal readonly PreparedChangeHandle Handle;

        internal NavPreparedChange(PreparedChangeHandle handle) { Handle = handle; }

        public void Dispose() => Handle.Dispose();

        /// <summary>Does about so much work, roughly in microseconds. True once it is ready.</summary>
        public bool Advance(int work = DefaultWork)
        {
            byte ready;
            Check(navlib_prepared_change_advance(Handle, work, &ready));
            return ready != 0;
        }
    }
}
