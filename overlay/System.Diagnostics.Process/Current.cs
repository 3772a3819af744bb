extern alias Target;

using System;
using System.IO;
using Process = Target::System.Diagnostics.Process;

namespace Cilica;

/// <summary>The original reads <c>/proc</c>. A module is the only process, and is named for its file.</summary>
[Patch(typeof(Process))]
static class ProcessNamePatch
{
    public static string get_ProcessName(Process self) =>
        self.Id == Environment.ProcessId ? Path.GetFileNameWithoutExtension(Environment.GetCommandLineArgs()[0]) : self.ProcessName;
}
