// Splits a bill among a number of guests, which is 0 unless it is given. See docs/debugging.md.

Item[] basket = [new("tea", 3, 2.5), new("cake", 2, 4.25)];
int guests = args is [var given] ? int.Parse(given) : 0;
Console.WriteLine($"Each pays {Till.Share(basket, guests)} cents.");

record struct Item(string Name, int Count, double Price);

static class Till
{
    public static int Share(Item[] basket, int guests)
    {
        double total = 0;
        foreach (Item item in basket)
        {
            total += item.Count * item.Price;
        }
        int cents = (int)(total * 100);
        return cents / guests;
    }
}
