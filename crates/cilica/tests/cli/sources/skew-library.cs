// Compiled twice: with OLD for the program to refer to, and without it to run.
public static class Library
{
#if OLD
    public static int Field;
    public static int Method() => 1;
    public static int Changed(int value) => value;
#else
    public static int Changed(long value) => 2;
#endif
    public static int Kept() => 3;
    static void Main() { }
}

#if OLD
public class GoneClass { public virtual int Get() => 4; }
public struct GoneStruct { public int Value; }
public enum GoneEnum { Only }
public interface IGone { }
#endif
