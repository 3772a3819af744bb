// Reflection: MethodInfo.Invoke and properties, Activator, and System.Text.Json without its source generator.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Reflection;
using System.Text.Json;

int percent = args.Length > 0 ? int.Parse(args[0]) : 100;
string only = args.Length > 1 ? args[1] : null;
(string Name, int Rounds, Func<int, long> Run)[] parts = [("invoke", 5_000_000, Invoke), ("activator", 5_000_000, Activate), ("json", 30_000, Json)];
foreach (var (name, fullRounds, run) in parts)
{
    if (only != null && only != name) continue;
    int rounds = Math.Max(1, fullRounds / 100 * percent);
    run(Math.Max(1, rounds / 10));
    var clock = Stopwatch.StartNew();
    long result = run(rounds);
    Console.Error.WriteLine($"microseconds {clock.Elapsed.TotalMicroseconds / rounds} reflection {name}");
    Console.WriteLine($"{name} {result}");
}

static long Invoke(int rounds)
{
    var line = new Line();
    MethodInfo cost = typeof(Line).GetMethod("Cost");
    PropertyInfo count = typeof(Line).GetProperty("Count");
    long sum = 0;
    for (int i = 0; i < rounds; i++)
    {
        count.SetValue(line, i & 15);
        sum += (long)cost.Invoke(line, [i, "net"]) + (int)count.GetValue(line);
    }
    return sum;
}

static long Activate(int rounds)
{
    Type[] types = [typeof(Line), typeof(Order), typeof(List<string>), typeof(Guid)];
    ConstructorInfo full = typeof(Line).GetConstructor([typeof(string), typeof(int)]);
    long sum = 0;
    for (int i = 0; i < rounds; i++)
        sum += (Activator.CreateInstance(types[i & 3]) is Line ? 1 : 0) + ((Line)full.Invoke(["tea", i])).Count;
    return sum;
}

static long Json(int rounds)
{
    var order = new Order { Customer = "Ada", Placed = new DateTime(2024, 2, 29), Lines = [] };
    for (int i = 0; i < 8; i++) order.Lines.Add(new Line("item " + i, i) { Price = i * 1.25m });
    long sum = 0;
    for (int i = 0; i < rounds; i++)
    {
        order.Id = i;
        byte[] text = JsonSerializer.SerializeToUtf8Bytes(order);
        sum += text.Length + JsonSerializer.Deserialize<Order>(text).Lines[i & 7].Count;
    }
    return sum;
}

class Order
{
    public int Id { get; set; }
    public string Customer { get; set; }
    public DateTime Placed { get; set; }
    public List<Line> Lines { get; set; }
}

class Line
{
    public Line() { }
    public Line(string item, int count) => (Item, Count) = (item, count);
    public string Item { get; set; }
    public int Count { get; set; }
    public decimal Price { get; set; }
    public long Cost(int unit, string kind) => (long)unit * Count + kind.Length;
}
