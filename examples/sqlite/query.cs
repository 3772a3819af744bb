// Runs SQL in SQLite, with a function that C# supplies. build.sh compiles and links both.
using System.Runtime.InteropServices;

static unsafe partial class Query
{
    const string Sqlite = "sqlite3";
    const int Utf8 = 1;

    [LibraryImport(Sqlite, StringMarshalling = StringMarshalling.Utf8)]
    private static partial int sqlite3_open(string name, out nint database);

    [LibraryImport(Sqlite, StringMarshalling = StringMarshalling.Utf8)]
    private static partial int sqlite3_exec(
        nint database, string sql, delegate* unmanaged<nint, int, nint*, nint*, int> onRow, nint state, out nint error);

    [DllImport(Sqlite)]
    static extern int sqlite3_create_function(
        nint database, string name, int arguments, int encoding, nint state,
        delegate* unmanaged<nint, int, nint*, void> function, nint step, nint final);

    [DllImport(Sqlite)] static extern long sqlite3_value_int64(nint value);
    [DllImport(Sqlite)] static extern void sqlite3_result_int64(nint call, long result);
    [DllImport(Sqlite)] static extern int sqlite3_close(nint database);

    [UnmanagedCallersOnly]
    static void BitCount(nint call, int count, nint* arguments) =>
        sqlite3_result_int64(call, long.PopCount(sqlite3_value_int64(arguments[0])));

    [UnmanagedCallersOnly]
    static int PrintRow(nint state, int count, nint* values, nint* names)
    {
        var cells = Enumerable.Range(0, count).Select(index => Marshal.PtrToStringUTF8(values[index]));
        Console.WriteLine(string.Join(" | ", cells));
        return 0;
    }

    static int Main(string[] args)
    {
        const string Sample = """
            create table numbers as with recursive n(i) as (select 1 union all select i + 1 from n where i < 10000) select i from n;
            select bit_count(i) as bits, count(*), round(avg(i), 1) from numbers group by bits order by 2 desc limit 3;
            """;
        sqlite3_open(":memory:", out nint database);
        sqlite3_create_function(database, "bit_count", 1, Utf8, 0, &BitCount, 0, 0);
        if (sqlite3_exec(database, args.FirstOrDefault(Sample), &PrintRow, 0, out nint error) == 0)
            return sqlite3_close(database);
        Console.Error.WriteLine(Marshal.PtrToStringUTF8(error));
        return 1;
    }
}
