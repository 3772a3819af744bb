// Types that the serialiser finds by name, or that the program has without naming them.
using System;
using System.Collections;
using System.Collections.Immutable;
using System.ComponentModel;
using System.Linq;
using System.Text.Json;

static void RoundTrip<T>(T value) => Console.WriteLine(JsonSerializer.Serialize(JsonSerializer.Deserialize<T>(JsonSerializer.Serialize(value))));

RoundTrip(new Frozen([1, 2], ImmutableDictionary<string, short>.Empty.Add("a", 3), new Queue()));
RoundTrip(Tuple.Create(1, 2.5));
Console.WriteLine(JsonSerializer.Serialize<object>("a bc".Split(' ').ToDictionary(word => word, word => (long)word.Length)));
Console.WriteLine(TypeDescriptor.GetConverter(typeof(System.Drawing.Point)).ConvertFromInvariantString("1,2"));

record Frozen(ImmutableArray<int> Numbers, IImmutableDictionary<string, short> Names, Queue Waiting);
