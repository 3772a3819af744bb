using System;
using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>What the framework asks of a Unix process. A module has one nameless user, and no signal ever reaches it.</summary>
[Supplies("SystemNative_")]
static unsafe class ProcessCalls
{
    /// <summary>Owns every file. Any number but root's will do.</summary>
    internal const uint User = 1000;
    const int NoSuchUser = -1;

    public static uint GetEUid() => User;
    public static uint GetEGid() => User;
    public static int GetGroups(int room, uint* groups) => 0;
    public static int GetPwUidR(uint user, void* entry, byte* buffer, int room) => NoSuchUser;
    public static byte* GetGroupName(uint group) => null;

    public static int InitializeTerminalAndSignalHandling() => 1;
    public static void SetPosixSignalHandler(void* handler) { }
    public static int EnablePosixSignalHandling(int signal) => 1;
    public static void DisablePosixSignalHandling(int signal) { }
    public static void HandleNonCanceledPosixSignal(int signal) { }
    public static int GetPlatformSignalNumber(int signal) => Math.Abs(signal);

    public static Architecture GetOSArchitecture() => Architecture.Wasm;

    /// <summary>WASI preview 1 is version 0.1.</summary>
    public static byte* GetUnixRelease() => (byte*)Marshal.StringToCoTaskMemUTF8("0.1");

    public static void Log(byte* text, int length) => StandardStreams.WriteBytes(StandardStreams.Output, text, length);
    public static void LogError(byte* text, int length) => StandardStreams.WriteBytes(StandardStreams.Error, text, length);

    /// <summary>There is no system log for <c>Debug</c> and <c>Trace</c> to write to.</summary>
    public static void SysLog(int priority, byte* format, byte* text) { }
}

[Patch(typeof(RuntimeInformation))]
static class RuntimeInformationPatch
{
    public static string get_OSDescription() => OperatingSystem.IsBrowser() ? "Browser" : "WASI";
    public static Architecture get_ProcessArchitecture() => Architecture.Wasm;
    public static string get_RuntimeIdentifier() => OperatingSystem.IsBrowser() ? "browser-wasm" : "wasi-wasm";
}
