using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Result = System.TimeZoneInfo.TimeZoneInfoResult;

namespace Cilica;

/// <summary>Takes IANA's zones from the runtime, rather than from files.</summary>
[Patch(typeof(TimeZoneInfo))]
static unsafe class TimeZoneDataPatch
{
    const int UsualSize = 4096;

    [DllImport("cilica")] static extern int cilica_text_zone(byte* name, int length, byte* file, int room);
    [DllImport("cilica")] static extern byte* cilica_text_zone_name(int index, out int size);

    public static Result TryGetTimeZoneFromLocalMachineCore(string id, out TimeZoneInfo value, out Exception error)
    {
        byte[] name = Encoding.UTF8.GetBytes(id), file = new byte[UsualSize];
        for (int room = -1; file.Length > room;)
            fixed (byte* nameStart = name, fileStart = file)
                Array.Resize(ref file, cilica_text_zone(nameStart, name.Length, fileStart, room = file.Length));
        value = file.Length == 0 ? null : TimeZoneInfo.GetTimeZoneFromTzData(file, id);
        error = null;
        return value == null ? Result.TimeZoneNotFoundException : Result.Success;
    }

    /// <summary>The names of the form <c>Continent/City</c>. The rest are old aliases and fixed offsets.</summary>
    public static IEnumerable<string> GetTimeZoneIds()
    {
        var ids = new List<string>();
        for (int index = 0; cilica_text_zone_name(index, out int size) is var name && name != null; index++)
        {
            string id = Encoding.UTF8.GetString(name, size);
            if (id.Split('/')[0] is "Africa" or "America" or "Antarctica" or "Arctic" or "Asia" or "Atlantic" or "Australia" or "Europe" or "Indian" or "Pacific")
                ids.Add(id);
        }
        return ids;
    }
}
