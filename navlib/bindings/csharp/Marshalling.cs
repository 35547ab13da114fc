using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Navlib
{
    static unsafe class Utf8
    {
        public static string Read(IntPtr text)
        {
            byte* bytes = (byte*)text;
            int length = 0;
            while (bytes[length] != 0)
                ++length;
            return Encoding.UTF8.GetString(bytes, length);
        }

        /// <summary>Ends in a 0, and reuses the buffer. Null stays null.</summary>
        public static byte[] Write(string text, ref byte[] buffer)
        {
            if (text == null)
                return null;
            if (text.IndexOf('\0') >= 0)
                throw new NavException(NavError.InvalidArgument, "a name holds a null character");
            int room = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (buffer == null || buffer.Length < room)
                buffer = new byte[room];
            buffer[Encoding.UTF8.GetBytes(text, 0, text.Length, buffer, 0)] = 0;
            return buffer;
        }

        public static byte[] Write(string text)
        {
            byte[] buffer = null;
            return Write(text, ref buffer);
        }
    }

    /// <summary>A list's items as an array that can be pinned. It is reused from call to call.</summary>
    sealed class ListBuffer<T>
    {
        T[] items = new T[16];

        public int Count { get; private set; }

        public T[] Fill(IReadOnlyList<T> list)
        {
            Count = list?.Count ?? 0;
            if (items.Length < Count)
                items = new T[2 * Count];
            if (list is ICollection<T> collection)
                collection.CopyTo(items, 0); // One call, where each item through the interface takes one.
            else
                for (int i = 0; i < Count; ++i)
                    items[i] = list[i];
            return items;
        }
    }

    /// <summary>Holds the names and arrays that a struct points to still, for one call.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        public IntPtr Text(string text) => Array(Utf8.Write(text));

        /// <summary>An array of the items' structs.</summary>
        public IntPtr Each<T, TNative>(IEnumerable<T> items, Func<T, Pins, TNative> convert) where T : class =>
            Array(items.Select(item => convert(Native.NotNull(item, typeof(T).Name), this)).ToArray());

        public IntPtr Array(Array items)
        {
            if (items == null)
                return IntPtr.Zero;
            handles.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
            return handles[handles.Count - 1].AddrOfPinnedObject();
        }

        public void Dispose()
        {
            foreach (GCHandle handle in handles)
                handle.Free();
        }
    }
}
