// Open generic services over value types, which the container refuses where it believes that types cannot be made.
// reference: DotnetTools/dotnet-format/Microsoft.Extensions.DependencyInjection.dll
// reference: DotnetTools/dotnet-format/Microsoft.Extensions.DependencyInjection.Abstractions.dll
using System;
using System.Linq;
using Microsoft.Extensions.DependencyInjection;

using var services = new ServiceCollection().AddSingleton(typeof(IStore<,>), typeof(Store<,>)).AddTransient<Till>().BuildServiceProvider();
for (int round = 0; round < 4; round++)
    Console.WriteLine($"{services.GetRequiredService<Till>().Sell()} {services.GetServices<int>().Count()}");

record Sale;
interface IStore<TItem, TKey> { string Add(); }

class Store<TItem, TKey> : IStore<TItem, TKey>
{
    int _count;
    public string Add() => $"{typeof(TItem)} by {typeof(TKey)}: {++_count}";
}

class Till(IStore<Sale, Guid> sales)
{
    public string Sell() => sales.Add();
}
