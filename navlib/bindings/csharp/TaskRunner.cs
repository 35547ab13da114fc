using System;
using System.Runtime.InteropServices;
using System.Threading;
using AOT;
using static Navlib.Native;

namespace Navlib
{
    /// <summary>Takes navlib's tasks to a game's job system. Whoever gives C its context keeps it alive.</summary>
    sealed class TaskRunner
    {
        static readonly RunTasksCall runCall = OnRun;
        public static readonly IntPtr Pointer = Marshal.GetFunctionPointerForDelegate(runCall);

        readonly Action<int, Action<int>> run;
        GCHandle self; // Weak, so that a forgotten map is still collected.

        public TaskRunner(Action<int, Action<int>> run)
        {
            this.run = run;
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        ~TaskRunner() { self.Free(); }

        public IntPtr Context => GCHandle.ToIntPtr(self);

        // C needs each task done once before this returns, even if the job system throws halfway.
        [MonoPInvokeCallback(typeof(RunTasksCall))]
        static void OnRun(IntPtr context, int count, IntPtr task, IntPtr tasks)
        {
            TaskCall call = Marshal.GetDelegateForFunctionPointer<TaskCall>(task);
            var taken = new int[count];
            var left = new CountdownEvent(count);
            Action<int> once = index =>
            {
                if (Interlocked.Exchange(ref taken[index], 1) != 0)
                    return;
                call(tasks, index);
                left.Signal();
            };
            try { ((TaskRunner)GCHandle.FromIntPtr(context).Target).run(count, once); }
            catch (Exception e) { Callbacks.Hold(e); }
            for (int index = 0; index < count; ++index)
                once(index);
            left.Wait();
        }
    }
}
