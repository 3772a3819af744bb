// Errors, callbacks, views and waits, through programs/interop.cs.

import { equal, fails, pause } from "./assert.js";

/** The imports call whatever `host` holds at the time. */
export async function open(dotnet) {
  const runtime = await dotnet.create();
  const host = { pair: (first, second) => `${first} ${second.made}`, make: () => ({ made: true }) };
  const relay = (name) => [name, (...args) => host[name](...args)];
  const nested = {
    name: "nested",
    self() {
      return this.name;
    },
  };
  const names = ["call", "pair", "promise", "make", "span", "listen"];
  runtime.setModuleImports("host", { ...Object.fromEntries(names.map(relay)), nested });
  return { runtime, host, ...(await runtime.getAssemblyExports("interop.dll")).Tests };
}

const throwing = (value) => () => {
  throw value;
};

export default async function cases(dotnet) {
  const { runtime, host, Calls, Objects, Waits } = await open(dotnet);
  return {
    "the first call initialises": () => equal([Calls.Initialized(), Calls.Initialized()], [1, 1]),
    "the system is the browser": () => equal(Calls.IsBrowser(), true),
    "arguments keep their order": () => equal(Calls.Order("a", 1, "c", 0.5), "a 1 c 0.5"),
    "imports are found by path": () => equal(Calls.Imports(), "nested 3"),
    "a missing module is named": () => fails(Calls.Absent, /nowhere/),
    "overloads go by count": () => equal([Calls.Count(), Calls.Count(1, 2)], [0, 2]),
    "names stay text": () => equal([Object.hasOwn(Calls, "__proto__"), Calls.Inner.Größe()], [true, "nested"]),
    "so do the names of imports"() {
      const name = `"]</script>\u2028\`\${x}\`*/`;
      runtime.setModuleImports("'\"\\\n", { [name]: { ["__proto__"]: () => 8 } });
      equal(Calls.Strange(), 8);
    },
    async "an exception becomes an error"() {
      equal((await fails(() => Calls.Throw("größe"), /^größe$/)) instanceof Error, true);
    },
    "an error becomes an exception"() {
      host.call = throwing(new RangeError("far"));
      equal(Calls.Catch(), "JSException RangeError: far");
    },
    async "each comes back as itself"() {
      host.call = Calls.ThrowOwn;
      equal(Calls.Catch(), "the same");
      const error = new Error("theirs");
      host.call = throwing(error);
      equal(await fails(() => Calls.Relay(0)), error);
    },
    async "any value can be thrown"() {
      for (const value of [null, "text", Object.create(null)]) {
        host.call = throwing(value);
        equal(await fails(() => Calls.Relay(0)), value);
      }
    },
    "an import's result is checked"() {
      host.call = () => "1";
      equal(/^JSException .*integer/.test(Calls.Catch()), true);
    },
    "calls nest, collect and throw"() {
      host.call = Calls.Descend;
      equal(Calls.Descend(30), (31 * 32) / 2);
    },
    "a delegate is always the same function"() {
      const listeners = new Set();
      host.listen = (listener) => listeners.add(listener);
      Calls.Listen();
      Calls.Churn();
      Calls.Listen();
      for (const listener of listeners) listener();
      equal(Calls.Initialized(), 11);
    },
    "objects keep their identity"() {
      equal([Objects.Same(host, host), Objects.Same(host, {})], [true, false]);
      equal(Objects.GetOpaque(), Objects.GetOpaque());
      equal(Objects.Global(), globalThis);
    },
    "any value has a .NET type"() {
      const values = [Objects.GetOpaque(), 1, "", new Date(0), [], Int32Array.of(), new Error(), {}, pause(), null];
      const types = "Opaque Double String DateTime Object[] Int32[] JSException JSObject Task null";
      equal(values.map((value) => Objects.TypeOf(value)).join(" "), types);
    },
    properties() {
      const target = { flag: true, count: 1, ratio: 0.25, text: "a", inner: {}, bytes: Uint8Array.of(8) };
      equal(Objects.Properties(target), "True False string");
      const { flag, count, ratio, text, bytes, copy, inner } = target;
      equal([flag, count, ratio, text, bytes, copy === inner], [false, 2, 0.5, "a!", Uint8Array.of(8, 9), true]);
    },
    "a disposed object is refused": () => equal(Objects.UseDisposed({}), "True true"),
    "JSHost imports a module": async () => equal(await Objects.Import(new URL("later.js", import.meta.url).href), 42),
    async "a span lasts for one call"() {
      let kept;
      host.span = (view) => {
        kept = view;
        equal([view.slice(), view.length, view.byteLength, Objects.First(view)], [Int32Array.of(2, 3), 2, 8, 2]);
        view.set(Int32Array.of(7), 1);
      };
      equal(Objects.Lend(), 127);
      await fails(() => kept.slice(), /disposed/i);
    },
    "a span survives a collection and growth"() {
      host.span = (view) => {
        Calls.Churn();
        Objects.Grow();
        equal(view.slice(), Int32Array.of(4, 5, 6));
      };
      Objects.LendFromHeap();
    },
    async "a segment lasts until it is disposed"() {
      const view = Objects.Segment();
      Calls.Churn();
      view.set(Float64Array.of(9), 1);
      const copy = new Float64Array(1);
      view.copyTo(copy, 1);
      equal([copy, Objects.Describe(view)], [Float64Array.of(9), "1 2 0.5 1.5 9 3.5"]);
      await fails(() => Objects.First(view));
      view.dispose();
      await fails(() => Objects.Describe(view));
    },
    async "tasks use the host's loop"() {
      host.promise = () => pause(1).then(() => 41);
      equal(await Promise.all([Waits.AddOne(), Waits.Delay(20), Waits.Delay(2)]), [42, 20, 2]);
      await fails(() => Waits.Fail("late"), /late/);
      await fails(Waits.Cancelled, /canceled/);
    },
    async "endless awaiting lets the host run"() {
      const running = Waits.YieldUntilStopped();
      await pause(1);
      Waits.Stop();
      await running;
    },
    "a wait runs managed work": () => equal(Waits.BlockOnManagedWork(), 1045),
    async "a wait that needs the host throws"() {
      for (const wait of [Waits.BlockOnPromise, Waits.BlockOnTimer, Waits.Sleep]) await fails(wait, /Use await/);
      equal(await Waits.Delay(10), 10);
    },
    async "the console takes whole lines"() {
      const lines = [];
      const print = (line) => lines.push(line);
      const own = await open(dotnet.withModuleConfig({ print, printErr: (line) => print(`! ${line}`) }));
      own.Calls.Print("a");
      own.Calls.Print("é\nb\n");
      equal(lines, ["! 1", "aé", "b", "! 4"]);
    },
    async "a stack overflow stops the module"() {
      const own = await open(dotnet);
      equal(await fails(() => own.Calls.Recurse(0)), await fails(own.Calls.Initialized));
    },
    async "an exit stops every frame and promise"() {
      const own = await open(dotnet);
      const pending = own.Waits.Forever();
      own.host.call = () => {
        try {
          own.Calls.Exit(5);
        } catch {}
        return 0;
      };
      equal((await fails(own.Calls.Catch)).status, 5);
      await fails(() => pending, /exited/);
      await fails(own.Calls.Initialized, /exited/);
    },
  };
}
