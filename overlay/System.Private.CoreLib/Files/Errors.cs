using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Error = Interop.Error;

namespace Cilica;

/// <summary>Turns WASI's error numbers into Linux's, which a program sees as an <c>IOException</c>'s <c>HResult</c>.</summary>
[Supplies("SystemNative_")]
static unsafe class Errors
{
    /// <summary>WASI's numbers.</summary>
    internal const int BadDescriptor = 8, Exists = 20, Invalid = 28, NoEntry = 44, NotDirectory = 54, NotSupported = 58, OutOfRange = 68, NotGranted = 76;

    /// <summary>Neither Linux nor the framework has a number for a path that the module was not given.</summary>
    const int LinuxNotGranted = 1000;
    internal const Error PortableNotGranted = (Error)0x1_1000;
    internal static string NotGrantedAdvice => System.OperatingSystem.IsBrowser() ? "a program has no files under JavaScript"
        : "it is outside the folders that the program was given; pass its folder with --dir";

    static (int Linux, Error Portable, string Message) Describe(int wasi) => wasi switch
    {
        0 => (0, Error.SUCCESS, "Success"),
        2 => (13, Error.EACCES, "Permission denied"),
        Wasi.TryAgain => (11, Error.EAGAIN, "Resource temporarily unavailable"),
        BadDescriptor => (9, Error.EBADF, "Bad file descriptor"),
        10 => (16, Error.EBUSY, "Device or resource busy"),
        19 => (122, Error.EDQUOT, "Disk quota exceeded"),
        Exists => (17, Error.EEXIST, "File exists"),
        22 => (27, Error.EFBIG, "File too large"),
        25 => (84, Error.EILSEQ, "Invalid or incomplete multibyte or wide character"),
        Wasi.Interrupted => (4, Error.EINTR, "Interrupted system call"),
        Invalid => (22, Error.EINVAL, "Invalid argument"),
        31 => (21, Error.EISDIR, "Is a directory"),
        32 => (40, Error.ELOOP, "Too many levels of symbolic links"),
        33 => (24, Error.EMFILE, "Too many open files"),
        34 => (31, Error.EMLINK, "Too many links"),
        37 => (36, Error.ENAMETOOLONG, "File name too long"),
        41 => (23, Error.ENFILE, "Too many open files in system"),
        43 => (19, Error.ENODEV, "No such device"),
        NoEntry => (2, Error.ENOENT, "No such file or directory"),
        48 => (12, Error.ENOMEM, "Cannot allocate memory"),
        51 => (28, Error.ENOSPC, "No space left on device"),
        52 => (38, Error.ENOSYS, "Function not implemented"),
        NotDirectory => (20, Error.ENOTDIR, "Not a directory"),
        55 => (39, Error.ENOTEMPTY, "Directory not empty"),
        NotSupported => (95, Error.ENOTSUP, "Operation not supported"),
        60 => (6, Error.ENXIO, "No such device or address"),
        61 => (75, Error.EOVERFLOW, "Value too large for defined data type"),
        63 => (1, Error.EPERM, "Operation not permitted"),
        64 => (32, Error.EPIPE, "Broken pipe"),
        OutOfRange => (34, Error.ERANGE, "Numerical result out of range"),
        69 => (30, Error.EROFS, "Read-only file system"),
        70 => (29, Error.ESPIPE, "Illegal seek"),
        74 => (26, Error.ETXTBSY, "Text file busy"),
        75 => (18, Error.EXDEV, "Invalid cross-device link"),
        NotGranted => (LinuxNotGranted, PortableNotGranted, "Permission denied, as " + NotGrantedAdvice),
        _ => (5, Error.EIO, "Input/output error"),
    };

    static (int Linux, Error Portable, string Message) Find(int linux, Error? portable)
    {
        for (int wasi = 0; wasi <= NotGranted; wasi++)
            if (Describe(wasi) is var row && (row.Linux == linux || row.Portable == portable))
                return row;
        return (-1, (Error)0x1ffff, null);
    }

    /// <summary>C's result for a call that ended with this number: <paramref name="result"/>, or -1 with <c>errno</c> set.</summary>
    internal static int Check(int wasi, int result = 0)
    {
        if (wasi == 0)
            return result;
        Marshal.SetLastSystemError(Describe(wasi).Linux);
        return -1;
    }

    public static Error ConvertErrorPlatformToPal(int linux) => Find(linux, null).Portable;
    public static int ConvertErrorPalToPlatform(Error portable) => Find(-1, portable).Linux;
    public static int GetErrNo() => Marshal.GetLastSystemError();
    public static void SetErrNo(int linux) => Marshal.SetLastSystemError(linux);

    public static byte* StrErrorR(int linux, byte* buffer, int room)
    {
        string message = Find(linux, null).Message ?? "Unknown error " + linux.ToString();
        buffer[Encoding.UTF8.GetBytes(message, new Span<byte>(buffer, room - 1))] = 0;
        return buffer;
    }
}

[Patch(typeof(Interop))]
static class FileExceptionsPatch
{
    public static Exception GetExceptionForIoErrno(Interop.ErrorInfo error, string path, bool isDirError) => error.Error == Errors.PortableNotGranted
        ? new UnauthorizedAccessException("Access to the path " + (path == null ? "" : "'" + path + "' ") + "is denied: " + Errors.NotGrantedAdvice + ".")
        : Interop.GetExceptionForIoErrno(error, path, isDirError);
}
