// Every type of the marshalling table, through programs/echo.cs.

import { equal, fails } from "./assert.js";

const date = new Date("2024-02-29T12:34:56.789Z");
const texts = [1, 12, 13, 64, 65, 5000].flatMap((length) =>
  ["a", "é", "😀", "\ud800", "\0"].map((c) => c.repeat(length)),
);
const scalars = {
  Boolean: [true, false],
  Byte: [0, 255],
  Char: [65, 0xffff],
  Int16: [-32768, 32767],
  Int32: [-(2 ** 31), 2 ** 31 - 1],
  Int52: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
  BigInt: [-(2n ** 63n), 2n ** 63n - 1n],
  Single: [0.5, Number.NaN, -0],
  Double: [0.1, Number.NEGATIVE_INFINITY, -0],
  IntPtr: [0, 2 ** 31 - 1],
  DateTime: [date, new Date(-1)],
  DateTimeOffset: [date],
};
const unchanged = {
  ...scalars,
  ...Object.fromEntries(Object.entries(scalars).map(([name, values]) => [`Maybe${name}`, [...values, null]])),
  Pointer: [4096],
  String: ["", null, `\ufeff${"x".repeat(99)}`, ...texts],
  Exception: [new RangeError("kept"), null],
  Object: [{}, globalThis, null],
  Any: [null, 1.5, "text", true, date, {}, new Error("any"), [1, "a", [null]], Uint8Array.of(1), Float64Array.of(0.5)],
  Bytes: [Uint8Array.of(0, 255), new Uint8Array(0), new Uint8Array(100_000).fill(7), null],
  Integers: [Int32Array.of(-1, 2), null],
  Doubles: [Float64Array.of(0.1, -0), null],
  Strings: [["a", null, ""], [], null],
  Objects: [[{}, null]],
  Anys: [[1, "b", false, null, date]],
};
const refused = {
  Boolean: [1],
  Byte: [256, -1],
  Int16: [32768],
  Int32: [0.5, 2 ** 31, "1"],
  Int52: [2 ** 53],
  BigInt: [1, 2n ** 63n],
  Double: ["1"],
  MaybeInt32: [0.5],
  DateTime: [0, new Date(Number.NaN)],
  String: [1, {}],
  Bytes: [1, [256]],
  Strings: [["a", 1]],
  Any: [1n],
  Action0: [1],
};

export default async function cases(dotnet) {
  const runtime = await dotnet.create();
  let seen;
  runtime.setModuleImports("host", {
    echo(value) {
      seen = value;
      return value;
    },
  });
  const { Echo } = (await runtime.getAssemblyExports(runtime.getConfig().mainAssemblyName)).Tests;
  const passes = (name, values) => () => {
    for (const value of values) {
      equal(Echo[name](value), value);
      equal(seen, value);
    }
  };
  const refuses = (name, values) => async () => {
    for (const value of values) await fails(() => Echo[name](value));
  };
  return {
    ...Object.fromEntries(Object.entries(unchanged).map(([name, values]) => [name, passes(name, values)])),
    ...Object.fromEntries(Object.entries(refused).map(([name, values]) => [`${name} refuses`, refuses(name, values)])),
    "null becomes a default": () => equal([Echo.Int32(null), Echo.Boolean(), Echo.String()], [0, false, null]),
    "a char may be a string": () => equal(Echo.Char("é"), 233),
    "a plain array becomes a typed one": () => equal(Echo.Integers([1, 2]), Int32Array.of(1, 2)),
    async promises() {
      equal(await Echo.Task(Promise.resolve()), undefined);
      equal(await Echo.TaskOfInt32(Promise.resolve(4)), 4);
      equal(await Echo.TaskOfBigInt(Promise.resolve(4n)), 4n);
      equal(await Echo.TaskOfString(Promise.resolve("later")), "later");
      equal(await Echo.TaskOfAny(Promise.resolve(date)), date);
      equal(await Echo.Any(Promise.resolve("any")), "any");
      const error = new Error("rejected");
      equal(await fails(() => Echo.Task(Promise.reject(error))), error);
    },
    "a promise of the wrong type rejects": () => fails(() => Echo.TaskOfInt32(Promise.resolve("4")), /integer/),
    functions() {
      const calls = [];
      const record = (...args) => void calls.push(args);
      Echo.Action0(record)();
      Echo.Action1(record)(1);
      Echo.Action2(record)("a", true);
      Echo.Action3(record)("b", 0.5, Math);
      equal(calls, [[], [1], ["a", true], ["b", 0.5, Math]]);
      equal(Echo.Func0(() => "zero")(), "zero");
      equal(Echo.Func1((value) => Number(value) + 1)(5n), 6);
      equal(Echo.Func2((count, text) => text.repeat(count))(2, "ab"), "abab");
      equal(Echo.Func3((...args) => args)(-1, 2, date), [-1, 2, date]);
      equal(Echo.Action0(null), null);
    },
    async "an array that holds itself is refused"() {
      const cycle = [];
      cycle.push(cycle);
      await fails(() => Echo.Any(cycle), /holds itself/);
      equal(Echo.Any([[1]]), [[1]]);
    },
  };
}
