// Elementary functions print every digit as the desktop does.
using System;

for (int i = 1; i <= 24; i++)
{
    double x = i * 0.37;
    float y = (float)x;
    Console.WriteLine($"{Math.Exp(x)} {Math.Log(x)} {Math.Pow(x, 0.3)} {Math.Sin(x)} {Math.Cos(x)} {Math.Atan(x)}");
    Console.WriteLine($"{MathF.Exp(y)} {MathF.Log(y)} {MathF.Pow(y, 0.3f)}");
}
