using System;

namespace Navlib
{
    public enum NavError
    {
        None, InvalidArgument, UnknownName, LimitExceeded, Io, Damaged, NewerVersion, Cancelled,
        ShortBuffer, OutOfMemory, Unexpected,
    }

    /// <summary>
    /// A call was refused, and changed nothing; but after OutOfMemory from Apply, dispose of the map.
    /// "No path" is a status, and never this.
    /// </summary>
    public sealed class NavException : Exception
    {
        public NavError Error { get; }

        internal NavException(NavError error, string message) : base(message) { Error = error; }
    }
}
