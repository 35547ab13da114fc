using System;

namespace Navlib
{
    /// <summary>A call was refused, and changed nothing. "No path" is a status, and never this.</summary>
    public sealed class NavException : Exception
    {
        public NavError Error { get; }

        internal NavException(NavError error, string message) : base(message) { Error = error; }
    }
}
