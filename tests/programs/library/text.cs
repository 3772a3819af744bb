// Encodings, time zones, addresses and cultures.
using System;
using System.Globalization;
using System.Linq;
using System.Net;
using System.Text;
using System.Text.RegularExpressions;
using System.Web;

string Failure(Action action) { try { action(); return "fine"; } catch (Exception e) { return $"{e.GetType().Name} {e.Message}"; } }

Console.WriteLine(string.Join(" ", Encoding.GetEncodings().Select(e => $"{e.CodePage}={e.Name}/{e.DisplayName}")));
Console.WriteLine(Failure(() => Encoding.GetEncoding("windows-1252")));
Console.WriteLine(Failure(() => new UTF8Encoding(false, true).GetString([0x61, 0xff])));
Console.WriteLine(Failure(() => Encoding.GetEncoding("us-ascii", EncoderFallback.ExceptionFallback, DecoderFallback.ExceptionFallback).GetBytes("é")));

foreach (string id in new[] { "UTC", "Etc/GMT+5", "Europe/London", "America/Sao_Paulo", "Australia/Lord_Howe", "Asia/Tokyo", "Pacific/Apia", "America/Los_Angeles" })
{
    TimeZoneInfo zone = TimeZoneInfo.FindSystemTimeZoneById(id);
    var moments = from year in new[] { 1975, 1999, 2012, 2023 } from month in new[] { 1, 7 } select new DateTime(year, month, 15, 12, 0, 0, DateTimeKind.Utc);
    Console.WriteLine($"{zone.Id} {zone.BaseUtcOffset} {zone.StandardName} {zone.DisplayName} {string.Join(" ", moments.Select(m => $"{TimeZoneInfo.ConvertTimeFromUtc(m, zone):ddHHmm}{(zone.IsDaylightSavingTime(m) ? "*" : "")}"))}");
}
// These zones change at hours outside the day, such as 24:00 on a Thursday.
foreach (TimeZoneInfo zone in new[] { "Africa/Cairo", "America/Santiago", "Asia/Jerusalem", "America/Nuuk" }.Select(TimeZoneInfo.FindSystemTimeZoneById))
{
    var hours = Enumerable.Range(0, 366 * 24).Select(hour => new DateTime(2024, 1, 1, 0, 0, 0, DateTimeKind.Utc).AddHours(hour));
    Console.WriteLine($"{zone.Id} {string.Join(" ", hours.Where(t => zone.GetUtcOffset(t) != zone.GetUtcOffset(t.AddHours(-1))))}");
}
Console.WriteLine(Failure(() => TimeZoneInfo.FindSystemTimeZoneById("Europe/Atlantis")));
Console.WriteLine($"{TimeZoneInfo.TryFindSystemTimeZoneById("Asia/Seoul", out _)} {TimeZoneInfo.GetSystemTimeZones().Count > 300} {TimeZoneInfo.GetSystemTimeZones().Any(z => z.Id == "Africa/Cairo")}");

Console.WriteLine(Failure(() => new CultureInfo("de-DE")));
Console.WriteLine(Failure(() => CultureInfo.GetCultureInfo("fr")));
Console.WriteLine(Failure(() => CultureInfo.GetCultureInfo(1033)));
Console.WriteLine($"[{CultureInfo.CreateSpecificCulture("").Name}] {CultureInfo.GetCultures(CultureTypes.AllCultures).Length} {CultureInfo.InvariantCulture.TextInfo.ToTitleCase("war and éclair")} {new StringInfo("e\u0301👩‍👩‍👧").LengthInTextElements}");
Console.WriteLine($"{new HebrewCalendar().GetYear(new DateTime(2024, 5, 1))} {new PersianCalendar().GetMonth(new DateTime(2024, 5, 1))} {ISOWeek.GetWeekOfYear(new DateTime(2021, 1, 3))}");

var uri = new UriBuilder("https://user:pw@bücher.example:443/a/./b/../ü?q=a b#ß") { Port = 8080 }.Uri;
Console.WriteLine($"{uri} {uri.AbsoluteUri} {uri.IdnHost} {new IdnMapping().GetUnicode("xn--bcher-kva.example")} {new Uri("http://[::1]:80/x").Host} {new Uri("/a b/c").AbsoluteUri}");
Console.WriteLine($"{WebUtility.HtmlDecode("&eacute;&lt;&#x1F375;")} {WebUtility.UrlEncode("a b&é")} {HttpUtility.ParseQueryString("a=1&b=%C3%A9&a=2")["a"]} {IPAddress.Parse("2001:db8::0:1")} {IPEndPoint.Parse("10.0.0.1:80")}");
foreach (RegexOptions mode in new[] { RegexOptions.None, RegexOptions.Compiled, RegexOptions.NonBacktracking, RegexOptions.RightToLeft, RegexOptions.IgnoreCase | RegexOptions.CultureInvariant })
    Console.WriteLine($"{mode}: {string.Join("|", Regex.Matches("Élan 42 straße ΣΑΣ x9", @"\p{Lu}\w+|\d+", mode))}");
Console.WriteLine(Failure(() => Regex.IsMatch(new string('a', 50) + "!", "^(a|aa)+\\1$", RegexOptions.None, TimeSpan.FromMilliseconds(20))).Split(' ')[0]);
