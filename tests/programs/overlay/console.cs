// Standard output through each route, cultures, the environment and the end of the process.
using System;
using System.Globalization;
using System.IO;

AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine("exiting with " + Environment.ExitCode);
Console.WriteLine("é € \U0001f600 lone \ud800 and \udc00");
Console.Write('\ud83d');
Console.Write('\ude00');
Console.WriteLine();
Console.WriteLine((string)null);
Console.WriteLine(new string('€', 3000));
Console.WriteLine(-5);
Console.WriteLine(2.5);

var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
culture.NumberFormat.NegativeSign = "minus ";
CultureInfo.CurrentCulture = culture;
Console.WriteLine(-5);
Console.WriteLine("{0} {1}", -5L, (-5).ToString(CultureInfo.InvariantCulture));

TextWriter original = Console.Out;
var captured = new StringWriter();
Console.SetOut(captured);
Console.WriteLine(true);
Console.SetOut(original);
Console.Write("captured " + captured);
original.NewLine = "|\n";
Console.WriteLine("marked");
Console.OpenStandardOutput().Write("bytes\n"u8);

Console.SetIn(new StringReader("first\nsecond"));
Console.WriteLine(Console.ReadLine() + " " + (char)Console.Read());

Environment.SetEnvironmentVariable("CILICA_SAMPLE", "a=b");
Console.WriteLine(Environment.GetEnvironmentVariable("CILICA_SAMPLE") + " " + (Environment.GetEnvironmentVariable("CILICA_SAMP") == null));
Console.WriteLine(DateTime.UtcNow.Year > 2020 && Guid.NewGuid() != Guid.NewGuid());
try { Environment.Exit(3); }
finally { Console.WriteLine("never"); }
