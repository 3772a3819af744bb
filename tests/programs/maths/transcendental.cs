// The C library's functions and the estimates. Their last digits vary between platforms, so fewer are printed.
using System;

foreach (double x in new[] { 0, -0.0, 0.3, -0.7, 1, -1, 2.75, 40, double.PositiveInfinity, double.NegativeInfinity, double.NaN })
{
    float y = (float)x;
    Show("Acos", Math.Acos(x), MathF.Acos(y));
    Show("Acosh", Math.Acosh(x), MathF.Acosh(y));
    Show("Asin", Math.Asin(x), MathF.Asin(y));
    Show("Asinh", Math.Asinh(x), MathF.Asinh(y));
    Show("Atan", Math.Atan(x), MathF.Atan(y));
    Show("Atanh", Math.Atanh(x), MathF.Atanh(y));
    Show("Cbrt", Math.Cbrt(x), MathF.Cbrt(y));
    Show("Cos", Math.Cos(x), MathF.Cos(y));
    Show("Cosh", Math.Cosh(x), MathF.Cosh(y));
    Show("Exp", Math.Exp(x), MathF.Exp(y));
    Show("Log", Math.Log(x), MathF.Log(y));
    Show("Log2", Math.Log2(x), MathF.Log2(y));
    Show("Log10", Math.Log10(x), MathF.Log10(y));
    Show("Sin", Math.Sin(x), MathF.Sin(y));
    Show("Sinh", Math.Sinh(x), MathF.Sinh(y));
    Show("Tan", Math.Tan(x), MathF.Tan(y));
    Show("Tanh", Math.Tanh(x), MathF.Tanh(y));
    Show("Atan2", Math.Atan2(x, -2), MathF.Atan2(y, -2));
    Show("Pow", Math.Pow(x, 3), MathF.Pow(1.25f, y));
    Show("SinCos", Math.SinCos(x).Sin, MathF.SinCos(y).Cos);
    Show("MultiplyAddEstimate", double.MultiplyAddEstimate(x, 2, 1), float.MultiplyAddEstimate(y, 2, 1));
}
Console.WriteLine(Math.Abs(Math.ReciprocalEstimate(4) + Math.ReciprocalSqrtEstimate(4) - 0.75) < 0.01);
Console.WriteLine(MathF.Abs(MathF.ReciprocalEstimate(4) + MathF.ReciprocalSqrtEstimate(4) - 0.75f) < 0.01f);

static void Show(string name, double wide, float narrow) =>
    Console.WriteLine(name + " " + wide.ToString("G12") + " " + narrow.ToString("G4"));
