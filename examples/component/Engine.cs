using CalculatorWorld.wit.Imports.example.calculator;

namespace CalculatorWorld.wit.Exports.example.calculator;

public partial class EngineExportsImpl : IEngineExports
{
    public class Stack : IEngineExports.Stack, IEngineExports.IStack
    {
        readonly Stack<double> _values = new();
        readonly ILogImports.Tally _steps = new("steps");

        public void Push(double value) => _values.Push(value);

        public double Apply(string @operator)
        {
            if (_values.Count < 2)
                throw new WitException<string>($"{@operator} needs two values", 0);
            (double right, double left) = (_values.Pop(), _values.Pop());
            _values.Push(@operator == "+" ? left + right : left * right);
            ILogImports.Write(ILogImports.Level.INFO, $"step {_steps.Add(1)}: {left} {@operator} {right}");
            return _values.Peek();
        }
    }

    public static IEngineExports.Point? Centre(List<IEngineExports.Point> points) =>
        points.Count == 0 ? null : new(points.Average(point => point.x), points.Average(point => point.y));
}
