// What console programs ask of their process.
using System;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;

Console.CancelKeyPress += (_, e) => e.Cancel = true;
using (PosixSignalRegistration.Create(PosixSignal.SIGTERM, context => context.Cancel = true))
    Console.WriteLine("registered");
Console.WriteLine($"{Console.IsInputRedirected} {Console.ReadLine() is null} {Console.Read()} {Console.In.Peek()} [{Console.In.ReadToEnd()}] {Console.InputEncoding.WebName}");
Console.WriteLine($"{Environment.OSVersion.Version.Major >= 0} {RuntimeInformation.OSDescription.Length > 0} {RuntimeInformation.FrameworkDescription[..7]} {Environment.UserName is not null}");
Console.WriteLine($"{Environment.Version.Major} {Environment.GetFolderPath(Environment.SpecialFolder.UserProfile) is not null} {Environment.UserInteractive} {Environment.CommandLine.Length > 0}");
Console.WriteLine($"{Path.IsPathRooted(AppContext.BaseDirectory)} {Path.GetRandomFileName().Length} {Environment.ExpandEnvironmentVariables("%NOT_SET_AT_ALL%")} {Marshal.GetPInvokeErrorMessage(2)}");
Console.CursorVisible = false;
Console.SetCursorPosition(3, 4);
try { Console.ReadKey(); }
catch (InvalidOperationException e) { Console.WriteLine($"{e.Message} {Console.WindowWidth >= 0} {Console.TreatControlCAsInput}"); }
Trace.WriteLine("goes nowhere");
Trace.Listeners.Add(new ConsoleTraceListener());
Trace.WriteLine("traced", "category");
Console.WriteLine(Process.GetCurrentProcess().ProcessName.Length > 0);
