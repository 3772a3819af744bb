// Binds members, operators and conversions at run time.
using System;
using System.Collections.Generic;
using System.Dynamic;

dynamic account = new Account { Name = "Ada" }, number = 20, text = "abc";
account.Deposit(2.5m);
account.Balance += 1;
Console.WriteLine($"{account.Name} {account.Balance} {account[2]} {account.Echo(number)} {account.Echo(text)}");
long wide = number * 2 + 2;
Console.WriteLine($"{wide} {number / 8.0} {text + number} {text.ToUpper().Length} {number > 3}");
dynamic bag = new ExpandoObject();
bag.Size = 3;
bag.Twice = (Func<int, int>)(x => 2 * x);
bag.Items = new List<int> { 1, 2 };
bag.Items.Add(bag.Twice(bag.Size));
foreach (var item in bag.Items) Console.WriteLine(item);
dynamic echo = new Echoer();
Console.WriteLine(echo.Anything);
try { account.Missing(); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }

class Account
{
    public string Name;
    public decimal Balance { get; set; }
    public void Deposit(decimal amount) => Balance += amount;
    public char this[int index] => Name[index];
    public string Echo<T>(T value) => typeof(T).Name + ":" + value;
}

class Echoer : DynamicObject
{
    public override bool TryGetMember(GetMemberBinder binder, out object result) => (result = binder.Name) != null;
}
