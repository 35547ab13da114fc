using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using AOT;

#if !UNITY_5_3_OR_NEWER
namespace AOT
{
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}
#endif

namespace Navlib
{
    /// <summary>
    /// Takes calls from C to a game's delegates. IL2CPP can only call static, marked methods, so the
    /// instance is found through the thread. An exception is held back until C has returned.
    /// </summary>
    sealed class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate byte ProgressCall(IntPtr context, double done);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate byte IsGoalCall(IntPtr context, Cell cell);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void OpenedCall(IntPtr context, Cell cell, Cell parent, double g, double h);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void ExpandedCall(IntPtr context, Cell cell, double g);

        // These fields keep the delegates behind the pointers alive.
        static readonly ProgressCall progressCall = OnProgress;
        static readonly IsGoalCall isGoalCall = OnIsGoal;
        static readonly OpenedCall openedCall = OnOpened;
        static readonly ExpandedCall expandedCall = OnExpanded;
        public static readonly IntPtr ProgressPointer = Marshal.GetFunctionPointerForDelegate(progressCall);
        public static readonly IntPtr IsGoalPointer = Marshal.GetFunctionPointerForDelegate(isGoalCall);
        public static readonly IntPtr OpenedPointer = Marshal.GetFunctionPointerForDelegate(openedCall);
        public static readonly IntPtr ExpandedPointer = Marshal.GetFunctionPointerForDelegate(expandedCall);

        [ThreadStatic] static Callbacks current;

        public static bool Running => current != null;

        public static NavException Reentered() =>
            new NavException(NavError.InvalidArgument, "a callback must not call a map or a query");

        public Func<double, bool> Progress;
        public Func<Cell, bool> IsGoal;
        public ISearchListener Listener;
        Exception failure;

        /// <summary>Receives this thread's callbacks until the scope ends, which throws what they threw.</summary>
        public Scope Enter()
        {
            var scope = new Scope { Outer = current };
            current = this;
            return scope;
        }

        public struct Scope : IDisposable
        {
            public Callbacks Outer;

            public void Dispose()
            {
                Exception failure = current.failure;
                current.failure = null;
                current = Outer;
                if (failure != null)
                    ExceptionDispatchInfo.Capture(failure).Throw();
            }
        }

        [MonoPInvokeCallback(typeof(ProgressCall))]
        static byte OnProgress(IntPtr context, double done)
        {
            try { return Native.Flag(current.failure == null && current.Progress(done)); }
            catch (Exception e) { current.failure = e; return 0; }
        }

        // After a failure any cell is a goal, which ends the search.
        [MonoPInvokeCallback(typeof(IsGoalCall))]
        static byte OnIsGoal(IntPtr context, Cell cell)
        {
            try { return Native.Flag(current.failure != null || current.IsGoal(cell)); }
            catch (Exception e) { current.failure = e; return 1; }
        }

        [MonoPInvokeCallback(typeof(OpenedCall))]
        static void OnOpened(IntPtr context, Cell cell, Cell parent, double g, double h)
        {
            try { if (current.failure == null) current.Listener.Opened(cell, parent, g, h); }
            catch (Exception e) { current.failure = e; }
        }

        [MonoPInvokeCallback(typeof(ExpandedCall))]
        static void OnExpanded(IntPtr context, Cell cell, double g)
        {
            try { if (current.failure == null) current.Listener.Expanded(cell, g); }
            catch (Exception e) { current.failure = e; }
        }
    }
}
