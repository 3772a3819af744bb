using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Cilica;

/// <summary>A path as WASI takes it: beneath a folder that the host opened.</summary>
ref struct Location
{
    public int Folder, Length;
    public ref byte Path;
}

/// <summary>Joins the folders that the host opened into one tree, and keeps the current directory in it.</summary>
static unsafe class Folders
{
    /// <summary>Where <c>--dir .</c> appears. Were it the root, <c>../a</c> and <c>/a</c> would silently mean <c>./a</c>.</summary>
    const string RelativeRoot = "/cwd";
    const int FirstPreopen = 3;

    /// <summary>By descriptor: full paths in UTF-8, with no slash at the end.</summary>
    static byte[][] s_granted;
    static string s_start, s_current;

    static byte[][] Granted => s_granted ??= ReadGranted();

    public static string Start => Granted is null ? null : s_start;

    public static string Current
    {
        get => s_current ?? Start;
        set => s_current = value;
    }

    static byte[][] ReadGranted()
    {
        int count = 0;
        WasiFiles.Preopen preopen;
        while (WasiFiles.fd_prestat_get(FirstPreopen + count, &preopen) == 0)
            count++;

        var granted = new byte[count][];
        bool hasRoot = false, hasRelative = false;
        for (int i = 0; i < count; i++)
        {
            WasiFiles.fd_prestat_get(FirstPreopen + i, &preopen);
            fixed (byte* bytes = new byte[preopen.NameLength + 1])
            {
                WasiFiles.fd_prestat_dir_name(FirstPreopen + i, bytes, preopen.NameLength);
                granted[i] = Encoding.UTF8.GetBytes(Path.GetFullPath(Utf8Text.Decode(bytes), RelativeRoot).TrimEnd('/'));
                hasRelative |= *bytes != '/';
                hasRoot |= granted[i].Length == 0;
            }
        }
        s_start = hasRoot && !hasRelative ? "/" : RelativeRoot;
        return granted;
    }

    /// <summary>Nearly every path that the framework passes is full already.</summary>
    static ReadOnlySpan<byte> Full(byte* path) =>
        *path == '/' ? MemoryMarshal.CreateReadOnlySpanFromNullTerminated(path) : Encoding.UTF8.GetBytes(Path.GetFullPath(Utf8Text.Decode(path), Current));

    static bool Holds(ReadOnlySpan<byte> folder, ReadOnlySpan<byte> path) =>
        path.StartsWith(folder) && (path.Length == folder.Length || path[folder.Length] == '/');

    /// <summary>Finds the innermost folder that holds a path. Gives an error number.</summary>
    public static int Locate(byte* path, out Location location)
    {
        ReadOnlySpan<byte> full = Full(path);
        byte[][] granted = Granted;
        int best = -1;
        for (int i = 0; i < granted.Length; i++)
            if (Holds(granted[i], full) && (best < 0 || granted[i].Length >= granted[best].Length))
                best = i;
        location = default;
        if (best < 0)
            return Errors.NotGranted;

        ReadOnlySpan<byte> rest = full[granted[best].Length..].TrimStart((byte)'/');
        if (rest.IsEmpty)
            rest = "."u8;
        location = new Location { Folder = FirstPreopen + best, Path = ref MemoryMarshal.GetReference(rest), Length = rest.Length };
        return 0;
    }

    /// <summary>Whether a path is only a step on the way to a folder that was given.</summary>
    public static bool LeadsToGranted(byte* path)
    {
        ReadOnlySpan<byte> full = Full(path).TrimEnd((byte)'/');
        foreach (byte[] folder in Granted)
            if (Holds(full, folder))
                return true;
        return false;
    }

    public static bool IsGranted(string path)
    {
        fixed (byte* full = Encoding.UTF8.GetBytes(path + "\0"))
            return Locate(full, out _) == 0;
    }
}

[Patch(typeof(Path))]
static class TemporaryFolderPatch
{
    /// <summary>A program that was given only the folder that it starts in keeps its temporary files there.</summary>
    public static string GetTempPath()
    {
        string usual = Path.GetTempPath();
        return usual == "/tmp/" && !Folders.IsGranted(usual) && Folders.IsGranted(Folders.Start) ? Folders.Start + "/" : usual;
    }
}
