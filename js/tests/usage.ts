// Checked with `tsc --strict` beside the builds, and never run.

import loadEcho from "./echo.js";
import loadInterop, { dotnet, type ManagedError } from "./interop.js";
import { dotnet as program } from "./program.js";

const { Echo } = (await loadEcho({ imports: { host: { echo: (value) => value } } })).Tests;
export const number: number = Echo.Int32(1) + Echo.Int52(2) + (await Echo.TaskOfInt32(Promise.resolve(3)));
export const big: bigint | null = Echo.MaybeBigInt(null);
export const bytes: Uint8Array | null = Echo.Bytes([1, 2]);
export const text: string = Echo.Func2((count, part) => part.repeat(count))(2, "a");
// @ts-expect-error A string is no number.
Echo.Int32("1");
// @ts-expect-error This result is declared nullable.
Echo.String("a").length;

const { Calls, Objects } = (await loadInterop()).Tests;
export const counts: number[] = [Calls.Count(), Calls.Count(1, 2), Calls.Inner.Größe().length];
export const part: Float64Array = Objects.Segment().slice();
// @ts-expect-error The element types differ.
Objects.First(Objects.Segment());
export const typeOf = (error: ManagedError): string => error.managedType;

const { setModuleImports, getAssemblyExports, getConfig } = await dotnet.withDiagnosticTracing(false).create();
setModuleImports("later", { twice: (value) => value * 2 });
// @ts-expect-error The import must give a number.
setModuleImports("later", { twice: () => "" });
export const same: typeof Calls = (await getAssemblyExports(getConfig().mainAssemblyName)).Tests.Calls;
export const code: number = await program.withApplicationArguments("plain").run();
