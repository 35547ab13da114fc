using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using AOT;
using static Navlib.Native;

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
    /// delegates are found through the thread. An exception is held back until C has returned.
    /// </summary>
    struct Callbacks
    {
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

        public Func<double, bool> Progress;
        public Func<Cell, bool> IsGoal;
        public ISearchListener Listener;
        Exception failure;

        public bool WatchSearch => IsGoal != null || Listener != null;

        /// <summary>Receives this thread's callbacks until the scope ends, which throws what they threw.</summary>
        public Scope Enter()
        {
            var scope = new Scope { Outer = current };
            current = this;
            return scope;
        }

        public static void Hold(Exception thrown) => current.failure = current.failure ?? thrown;

        public struct Scope : IDisposable
        {
            public Callbacks Outer;

            public void Dispose()
            {
                Exception failure = current.failure;
                current = Outer;
                if (failure != null)
                    ExceptionDispatchInfo.Capture(failure).Throw();
            }
        }

        // After a failure the bake is cancelled.
        [MonoPInvokeCallback(typeof(ProgressCall))]
        static byte OnProgress(IntPtr context, double done)
        {
            try { return Flag(current.failure == null && (current.Progress == null || current.Progress(done))); }
            catch (Exception e) { Hold(e); return 0; }
        }

        // After a failure any cell is a goal, which ends the search.
        [MonoPInvokeCallback(typeof(IsGoalCall))]
        static byte OnIsGoal(IntPtr context, Cell cell)
        {
            try { return Flag(current.failure != null || current.IsGoal(cell)); }
            catch (Exception e) { Hold(e); return 1; }
        }

        [MonoPInvokeCallback(typeof(OpenedCall))]
        static void OnOpened(IntPtr context, Cell cell, Cell parent, double g, double h)
        {
            try { if (current.failure == null) current.Listener.Opened(cell, parent, g, h); }
            catch (Exception e) { Hold(e); }
        }

        [MonoPInvokeCallback(typeof(ExpandedCall))]
        static void OnExpanded(IntPtr context, Cell cell, double g)
        {
            try { if (current.failure == null) current.Listener.Expanded(cell, g); }
            catch (Exception e) { Hold(e); }
        }
    }
}
