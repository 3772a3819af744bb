// Records, pattern matching, LINQ, formatting and an exception filter, on the real class library.
Shape[] shapes = [new Circle(1.5), new Rectangle(2, 3), new Circle(0.5), new Rectangle(4, 4), new Circle(-1)];

var measured = new List<(Shape Shape, double Area)>();
foreach (var shape in shapes)
{
    try
    {
        measured.Add((shape, Area(shape)));
    }
    catch (ArgumentException error) when (shape is Circle)
    {
        Console.WriteLine($"Skipped {shape}: {error.Message}");
    }
}

foreach (var (shape, area) in measured.OrderByDescending(entry => entry.Area))
    Console.WriteLine($"{area,6:F2}  {shape}");
Console.WriteLine($"{measured.Sum(entry => entry.Area),6:F2}  in all");

static double Area(Shape shape) => shape switch
{
    Circle { Radius: >= 0 and var radius } => Math.PI * radius * radius,
    Rectangle(>= 0 and var width, >= 0 and var height) => width * height,
    _ => throw new ArgumentException("a length is negative"),
};

abstract record Shape;
record Circle(double Radius) : Shape;
record Rectangle(double Width, double Height) : Shape;
