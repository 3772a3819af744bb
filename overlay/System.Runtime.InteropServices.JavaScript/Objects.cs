extern alias Target;

using System;
using System.Threading;
using System.Threading.Tasks;
using Target::System.Runtime.InteropServices.JavaScript;

#pragma warning disable CS0626 // The importer supplies these bodies.

namespace Cilica.JavaScript;

/// <summary>The module <c>cilica</c> is the loader itself.</summary>
static class Builtins
{
    const string Module = "cilica";

    [JSImport("hasProperty", Module)] public static extern bool Has(JSObject self, string name);
    [JSImport("typeOfProperty", Module)] public static extern string TypeOf(JSObject self, string name);

    [JSImport("getProperty", Module)] public static extern bool GetBoolean(JSObject self, string name);
    [JSImport("getProperty", Module)] public static extern int GetInt32(JSObject self, string name);
    [JSImport("getProperty", Module)] public static extern double GetDouble(JSObject self, string name);
    [JSImport("getProperty", Module)] public static extern string GetString(JSObject self, string name);
    [JSImport("getProperty", Module)] public static extern JSObject GetObject(JSObject self, string name);
    [JSImport("getProperty", Module)] public static extern byte[] GetBytes(JSObject self, string name);

    [JSImport("setProperty", Module)] public static extern void Set(JSObject self, string name, bool value);
    [JSImport("setProperty", Module)] public static extern void Set(JSObject self, string name, double value);
    [JSImport("setProperty", Module)] public static extern void Set(JSObject self, string name, string value);
    [JSImport("setProperty", Module)] public static extern void Set(JSObject self, string name, JSObject value);
    [JSImport("setProperty", Module)] public static extern void Set(JSObject self, string name, byte[] value);

    [JSImport("getGlobal", Module)] public static extern JSObject GetGlobal();
    [JSImport("getRuntime", Module)] public static extern JSObject GetRuntime();
    [JSImport("importModule", Module)] public static extern Task<JSObject> Import(string name, string url);
}

[Patch(typeof(JSObject))]
static class JSObjectPatch
{
    [Named(".ctor")]
    public static void Construct(JSObject self) { }

    public static bool get_IsDisposed(JSObject self) => ((Foreign)self).Handle == 0;
    public static void Dispose(JSObject self) => ((Foreign)self).Release();

    public static bool HasProperty(JSObject self, string name) => Builtins.Has(self, name);
    public static string GetTypeOfProperty(JSObject self, string name) => Builtins.TypeOf(self, name);

    public static bool GetPropertyAsBoolean(JSObject self, string name) => Builtins.GetBoolean(self, name);
    public static int GetPropertyAsInt32(JSObject self, string name) => Builtins.GetInt32(self, name);
    public static double GetPropertyAsDouble(JSObject self, string name) => Builtins.GetDouble(self, name);
    public static string GetPropertyAsString(JSObject self, string name) => Builtins.GetString(self, name);
    public static JSObject GetPropertyAsJSObject(JSObject self, string name) => Builtins.GetObject(self, name);
    public static byte[] GetPropertyAsByteArray(JSObject self, string name) => Builtins.GetBytes(self, name);

    public static void SetProperty(JSObject self, string name, bool value) => Builtins.Set(self, name, value);
    public static void SetProperty(JSObject self, string name, int value) => Builtins.Set(self, name, value);
    public static void SetProperty(JSObject self, string name, double value) => Builtins.Set(self, name, value);
    public static void SetProperty(JSObject self, string name, string value) => Builtins.Set(self, name, value);
    public static void SetProperty(JSObject self, string name, JSObject value) => Builtins.Set(self, name, value);
    public static void SetProperty(JSObject self, string name, byte[] value) => Builtins.Set(self, name, value);
}

[Patch(typeof(JSHost))]
static class JSHostPatch
{
    public static JSObject get_GlobalThis() => Builtins.GetGlobal();
    public static JSObject get_DotnetInstance() => Builtins.GetRuntime();

    public static Task<JSObject> ImportAsync(string name, string url, CancellationToken cancellation) =>
        Builtins.Import(name, url).WaitAsync(cancellation);
}

[Patch(typeof(JSException))]
static class JSExceptionPatch
{
    [Named(".ctor")]
    public static void Construct(JSException self, string message)
    {
        self._message = message;
        self.HResult = new Exception().HResult;
    }
}
