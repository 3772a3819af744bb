// Files and directories beyond the everyday: sharing, links, temporary files, large folders, messages and archives on disk.
using System;
using System.Formats.Tar;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text;

string root = Directory.GetCurrentDirectory();
void Show(string title, object value) => Console.WriteLine($"{title}: {value}".Replace(root, "ROOT"));
void Try(string title, Action action)
{
    try { action(); Show(title, "fine"); }
    catch (Exception e) { Show(title, $"{e.GetType().Name} {e.HResult:x} {e.Message}"); }
}
string Tree(string folder) => string.Join(" ", Directory.GetFileSystemEntries(folder, "*", SearchOption.AllDirectories).Order(StringComparer.Ordinal));

Directory.CreateDirectory("a/b/c");
File.WriteAllText("a/one.txt", "one");
File.WriteAllText("a/b/.hidden", "two");
File.WriteAllBytes("a/b/c/large.bin", Enumerable.Range(0, 300_000).Select(i => (byte)(i * i >> 7)).ToArray());
Try("missing", () => File.OpenRead("a/none"));
Try("missing folder", () => File.OpenRead("none/none"));
Try("through a file", () => File.OpenRead("a/one.txt/x"));
Try("list a file", () => Directory.GetFiles("a/one.txt"));
Try("list nothing", () => Directory.GetFiles("none"));
Try("write a folder", () => File.WriteAllText("a/b", ""));
Try("delete a folder", () => File.Delete("a/b"));
Try("folder over a file", () => Directory.CreateDirectory("a/one.txt"));
Try("folder again", () => Directory.CreateDirectory(root));
Try("remove nothing", () => Directory.Delete("none"));
Try("remove full", () => Directory.Delete("a"));
Try("move onto", () => File.Move("a/one.txt", "a/b/.hidden"));
Try("move nothing", () => File.Move("none", "other"));
Try("move into itself", () => Directory.Move("a", "a/b/a"));
Try("long name", () => File.WriteAllText(new string('n', 300), ""));
Try("length of nothing", () => _ = new FileInfo("none").Length);

using (File.Open("a/one.txt", FileMode.Open, FileAccess.ReadWrite, FileShare.None))
{
    Try("read while locked", () => File.ReadAllText("a/one.txt"));
    Try("read another", () => File.ReadAllText("a/b/.hidden"));
}
using (File.OpenRead("a/one.txt"))
{
    Try("two readers", () => File.ReadAllText("a/one.txt"));
    Try("lock while read", () => File.Create("a/one.txt"));
}
Show("kept", File.ReadAllText("a/one.txt"));

using (var log = new FileStream("log", new FileStreamOptions { Mode = FileMode.Create, Access = FileAccess.Write, Options = FileOptions.WriteThrough, PreallocationSize = 4096 }))
{
    log.Write("first"u8);
    log.Flush(flushToDisk: true);
}
using (var log = new FileStream("log", FileMode.Append))
{
    await log.WriteAsync(" second"u8.ToArray());
    Try("seek before the append", () => log.Position = 0);
}
using (var handle = File.OpenHandle("log", FileMode.Open, FileAccess.ReadWrite))
{
    RandomAccess.Write(handle, [" third"u8.ToArray(), Array.Empty<byte>(), " fourth"u8.ToArray()], 12);
    byte[] head = new byte[4], rest = new byte[40];
    Show("scatter", $"{RandomAccess.Read(handle, [head, rest], 1)} {Encoding.ASCII.GetString(head)}|{Encoding.ASCII.GetString(rest).TrimEnd('\0')}");
    File.SetLastWriteTimeUtc(handle, new DateTime(2001, 2, 3, 4, 5, 6, DateTimeKind.Utc));
}
File.Copy("log", "copy");
Show("copied", $"{File.GetLastWriteTimeUtc("copy"):O} {new FileInfo("copy").Length}");
File.Replace("copy", "log", "backup");
using (new FileStream("brief", FileMode.CreateNew, FileAccess.Write, FileShare.None, 1, FileOptions.DeleteOnClose))
    Show("while open", File.Exists("brief"));
Show("after", $"{File.Exists("brief")} {File.Exists("copy")} {File.Exists("backup")} {File.Exists("log/")} {Path.Exists("a/")}");
Show("attributes", $"{File.GetAttributes("a")}; {File.GetAttributes("log")}; {File.GetAttributes("a/b/.hidden")}; {new FileInfo("log").IsReadOnly}");

File.CreateSymbolicLink("link", "a/one.txt");
Directory.CreateSymbolicLink("short", "a/b");
File.CreateSymbolicLink("broken", "none");
Show("links", $"{File.ReadAllText("link")} {new FileInfo("link").LinkTarget} {new FileInfo("link").ResolveLinkTarget(true).FullName} {File.ResolveLinkTarget("link", false).Name} {Directory.Exists("short/c")} {File.GetAttributes("short")} {new FileInfo("log").LinkTarget is null}");
Try("broken link", () => File.ReadAllText("broken"));

Directory.SetCurrentDirectory("a/b");
Show("inside", $"{Environment.CurrentDirectory} {File.ReadAllText("../one.txt")} {Path.GetFullPath("c")} {Tree(".")}");
Try("enter a file", () => Directory.SetCurrentDirectory(".hidden"));
Try("enter nothing", () => Directory.SetCurrentDirectory("none"));
Directory.SetCurrentDirectory("../..");

string temporary = Path.GetTempFileName();
DirectoryInfo scratch = Directory.CreateTempSubdirectory("many-");
for (int i = 0; i < 700; i++)
    File.Create(Path.Combine(scratch.FullName, $"a rather long name, é {i}")).Dispose();
Show("temporary", $"{new FileInfo(temporary).Length} {Path.GetExtension(temporary)} {scratch.Name[..5]} {scratch.GetFiles().DistinctBy(f => f.Name).Count()} {scratch.GetFiles("*7").Length}");
File.Delete(temporary);
scratch.Delete(recursive: true);

ZipFile.CreateFromDirectory("a", "a.zip");
ZipFile.ExtractToDirectory("a.zip", "zipped");
using (ZipArchive zip = ZipFile.Open("a.zip", ZipArchiveMode.Update))
{
    zip.GetEntry("one.txt").Delete();
    zip.CreateEntryFromFile("log", "log.txt");
}
using (ZipArchive zip = ZipFile.OpenRead("a.zip"))
    Show("zip", string.Join(" ", zip.Entries.Select(e => $"{e.FullName}={e.Crc32:x}").Order(StringComparer.Ordinal)));
TarFile.CreateFromDirectory("a", "a.tar", includeBaseDirectory: true);
Directory.CreateDirectory("tarred");
TarFile.ExtractToDirectory("a.tar", "tarred", overwriteFiles: false);
TarFile.ExtractToDirectory("a.tar", "tarred", overwriteFiles: true);
Show("extracted", Tree("zipped") + " " + Tree("tarred"));
Show("same", File.ReadAllBytes("zipped/b/c/large.bin").SequenceEqual(File.ReadAllBytes("tarred/a/b/c/large.bin")));
