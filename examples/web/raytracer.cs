// A path tracer that refines a picture for as long as the page is open, and gives way to the page between rows.
using System.Numerics;
using System.Runtime.InteropServices.JavaScript;

public static partial class RayTracer
{
    static float s_yaw = 0.45f, s_pitch = 0.2f;
    static bool s_hasMoved;

    [JSImport("draw", "page")]
    static partial void Draw([JSMarshalAs<JSType.MemoryView>] Span<byte> pixels, int samples, double rays);

    [JSExport]
    public static void Orbit(float right, float up)
    {
        (s_yaw, s_pitch) = (s_yaw + right, Math.Clamp(s_pitch + up, 0.03f, 1.3f));
        s_hasMoved = true;
    }

    /// <summary>Draws after each sample of every pixel. It starts again whenever the camera moves.</summary>
    [JSExport]
    public static async Task Render(int width, int height, int mostSamples)
    {
        var scene = new Scene();
        var light = new Vector3[width * height];
        var pixels = new byte[width * height * 4];
        for (int samples = 1; ; samples++)
        {
            while (samples > mostSamples && !s_hasMoved)
                await Task.Delay(50);
            if (s_hasMoved)
            {
                (samples, s_hasMoved) = (1, false);
                Array.Clear(light);
            }
            var camera = new Camera(s_yaw, s_pitch);
            for (int y = 0; y < height; y++)
            {
                for (int x = 0, at = y * width; x < width; x++, at++)
                {
                    Vector2 point = new(x + scene.Random() - width / 2f, height / 2f - y - scene.Random());
                    light[at] += scene.Trace(camera.Eye, camera.Through(point / height));
                    Expose(light[at] / samples, pixels.AsSpan(at * 4, 4));
                }
                await Task.Yield();
            }
            Draw(pixels, samples, scene.Rays);
        }
    }

    static void Expose(Vector3 light, Span<byte> pixel)
    {
        Vector3 shade = Vector3.SquareRoot(Vector3.Min(light, Vector3.One)) * 255;
        (pixel[0], pixel[1], pixel[2], pixel[3]) = ((byte)shade.X, (byte)shade.Y, (byte)shade.Z, 255);
    }
}

readonly struct Camera
{
    public readonly Vector3 Eye;
    readonly Vector3 _forward, _right, _up;

    public Camera(float yaw, float pitch)
    {
        _forward = -new Vector3(MathF.Sin(yaw) * MathF.Cos(pitch), MathF.Sin(pitch), MathF.Cos(yaw) * MathF.Cos(pitch));
        _right = Vector3.Normalize(Vector3.Cross(_forward, Vector3.UnitY));
        _up = Vector3.Cross(_right, _forward);
        Eye = new Vector3(0, 0.6f, 0) - _forward * 9;
    }

    public Vector3 Through(Vector2 point) => Vector3.Normalize(_forward * 1.9f + _right * point.X + _up * point.Y);
}

enum Surface { Matte, Metal, Glass }

sealed record Sphere(Vector3 Centre, float Radius, Vector3 Colour, Surface Surface);

sealed class Scene
{
    const float Nearest = 1e-3f;
    const int MostBounces = 8;

    static readonly Vector3 s_sun = Vector3.Normalize(new(-0.7f, 0.65f, 0.45f));

    readonly Sphere[] _spheres =
    [
        new(new(0, 1, 0), 1, new(0.97f), Surface.Glass),
        new(new(-2.15f, 1, -0.3f), 1, new(0.75f, 0.1f, 0.08f), Surface.Matte),
        new(new(2.15f, 1, -0.3f), 1, new(0.9f, 0.7f, 0.35f), Surface.Metal),
        .. Enumerable.Range(0, 10).Select(Marble),
    ];

    uint _seed = 1;

    public double Rays { get; private set; }

    static Sphere Marble(int index)
    {
        float angle = index * MathF.Tau / 10 + 0.1f;
        Vector3 colour = new Vector3(0.45f) + 0.4f * new Vector3(MathF.Cos(angle * 2), MathF.Cos(angle * 2 + 2), MathF.Cos(angle * 2 + 4));
        return new(new(3.6f * MathF.Sin(angle), 0.3f, 2.7f * MathF.Cos(angle)), 0.3f, colour, index % 3 == 0 ? Surface.Metal : Surface.Matte);
    }

    public float Random()
    {
        _seed ^= _seed << 13;
        _seed ^= _seed >> 17;
        _seed ^= _seed << 5;
        return (_seed >> 8) / 16777216f;
    }

    /// <summary>The light that arrives against a ray, along one random path.</summary>
    public Vector3 Trace(Vector3 origin, Vector3 direction)
    {
        Vector3 light = Vector3.Zero, filter = Vector3.One;
        for (int bounce = 0; bounce < MostBounces; bounce++)
        {
            Sphere? sphere = Hit(origin, direction, out float distance);
            if (float.IsInfinity(distance))
                return light + filter * Vector3.Lerp(new(0.62f, 0.62f, 0.68f), new(0.12f, 0.27f, 0.62f), MathF.Sqrt(MathF.Abs(direction.Y)));
            origin += direction * distance;
            Vector3 normal = sphere == null ? Vector3.UnitY : (origin - sphere.Centre) / sphere.Radius;
            filter *= sphere?.Colour ?? new Vector3(((int)MathF.Floor(origin.X) + (int)MathF.Floor(origin.Z)) % 2 == 0 ? 0.62f : 0.3f);
            switch (sphere?.Surface)
            {
                case Surface.Glass: direction = Refract(direction, normal); break;
                case Surface.Metal: direction = Vector3.Reflect(direction, normal) + 0.02f * RandomDirection(); break;
                default:
                    light += filter * Sunlight(origin, normal);
                    direction = normal + 0.999f * RandomDirection();
                    break;
            }
            direction = Vector3.Normalize(direction);
        }
        return light;
    }

    Vector3 Sunlight(Vector3 point, Vector3 normal)
    {
        Vector3 toSun = Vector3.Normalize(s_sun + 0.08f * RandomDirection());
        float facing = Vector3.Dot(normal, toSun);
        return facing > 0 && Hit(point, toSun, out _) == null ? new Vector3(1.2f, 1.02f, 0.75f) * facing : Vector3.Zero;
    }

    /// <summary>The nearest sphere, or null for the floor or the sky.</summary>
    Sphere? Hit(Vector3 origin, Vector3 direction, out float distance)
    {
        Rays++;
        Sphere? nearest = null;
        distance = direction.Y < 0 ? -origin.Y / direction.Y : float.PositiveInfinity;
        foreach (Sphere sphere in _spheres)
        {
            Vector3 offset = sphere.Centre - origin;
            float middle = Vector3.Dot(offset, direction);
            float square = middle * middle - offset.LengthSquared() + sphere.Radius * sphere.Radius;
            if (square < 0)
                continue;
            float half = MathF.Sqrt(square), along = middle - half > Nearest ? middle - half : middle + half;
            if (along > Nearest && along < distance)
                (nearest, distance) = (sphere, along);
        }
        return nearest;
    }

    Vector3 Refract(Vector3 direction, Vector3 normal)
    {
        bool enters = Vector3.Dot(direction, normal) < 0;
        (float ratio, normal) = enters ? (1 / 1.5f, normal) : (1.5f, -normal);
        float cosine = -Vector3.Dot(direction, normal), square = 1 - ratio * ratio * (1 - cosine * cosine), grazing = 1 - cosine;
        bool reflects = square < 0 || Random() < 0.04f + 0.96f * grazing * grazing * grazing * grazing * grazing;
        return reflects ? Vector3.Reflect(direction, normal) : ratio * direction + (ratio * cosine - MathF.Sqrt(square)) * normal;
    }

    Vector3 RandomDirection()
    {
        while (true)
        {
            Vector3 point = new Vector3(Random(), Random(), Random()) * 2 - Vector3.One;
            if (point.LengthSquared() is > 1e-4f and <= 1)
                return Vector3.Normalize(point);
        }
    }
}
