using System;

namespace Navlib
{
    // What the wrapper needs round the generated calls.
    static partial class Native
    {
        public static void Check(NavError status)
        {
            if (status != NavError.None)
                throw new NavException(status, Utf8.Read(navlib_last_error()));
        }

        public static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        public static Heading OrNone(Heading? heading) => heading ?? (Heading)None;
    }
}
