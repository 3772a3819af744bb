// Reflects on what nothing in the program names, so it needs --keep. Without that it prints the advice.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Linq;

string Hidden(string reversed) => string.Concat(reversed.Reverse());
void Try(Func<object> work) { try { Console.WriteLine(work()); } catch (NotSupportedException e) { Console.WriteLine(e.Message); } }

Try(() => Type.GetType(Hidden("flaH.metsyS")).GetProperty(Hidden("enO")).GetValue(null));
Try(() => Type.GetType(Hidden("enuR.txeT.metsyS")).GetMethod("IsLetter").Invoke(null, [null]));
Try(() => typeof(Tools).GetMethod("Show").MakeGenericMethod(Type.GetType(Hidden("821tnIU.metsyS"))).Invoke(null, null));
Try(() => Tools.Depend(Hidden("teG")));

static class Tools
{
    public static string Show<T>() => $"{typeof(T)} {default(T)}";

    [DynamicDependency("GetDaysInYear", "System.Globalization.JulianCalendar", "System.Runtime")]
    [DynamicDependency("#ctor", "System.Globalization.JulianCalendar", "System.Runtime")]
    public static object Depend(string verb)
    {
        Type calendar = Type.GetType("System.Globalization." + "nailuJ".Reverse().Aggregate("", (all, next) => all + next) + "Calendar");
        return calendar.GetMethod(verb + "DaysInYear", [typeof(int), typeof(int)]).Invoke(Activator.CreateInstance(calendar), [1900, 1]);
    }
}
