// What every module's declarations end with. Exports, Assemblies, Imports and MainAssembly are written for each.

export interface Releasable {
  /** Lets .NET collect what this stands for, without waiting for JavaScript to collect this. */
  dispose(): void;
}

/** A Span or an ArraySegment. A Span that is an argument can be used only during that call. */
export interface MemoryView<T extends Uint8Array | Int32Array | Float64Array> extends Releasable {
  readonly length: number;
  readonly byteLength: number;
  readonly isDisposed: boolean;
  set(source: T, targetOffset?: number): void;
  copyTo(target: T, sourceOffset?: number): void;
  slice(start?: number, end?: number): T;
}

/** What a .NET exception becomes. */
export interface ManagedError extends Error {
  readonly managedType: string;
}

export interface Options {
  /** The module, if it is not the file beside the loader. */
  wasm?: string | URL | BufferSource | WebAssembly.Module | Response | Promise<Response>;
  /** The modules that [JSImport] names. */
  imports?: Partial<Imports> & Record<string, object>;
  applicationArguments?: string[];
  environmentVariables?: Record<string, string>;
  /** Take each line of the standard streams, in place of the console. */
  print?(line: string): void;
  printErr?(line: string): void;
}

export interface Runtime {
  readonly exports: Exports;
  getConfig(): Options & { mainAssemblyName: MainAssembly };
  getAssemblyExports<Name extends keyof Assemblies>(name: Name | `${Name}.dll`): Promise<Assemblies[Name]>;
  setModuleImports<Name extends string>(name: Name, module: Name extends keyof Imports ? Imports[Name] : object): void;
  /** Gives the exit code. Exports and timers go on working. */
  runMain(assemblyName?: string, args?: string[]): Promise<number>;
  /** Also stops the module, and in Node sets the process's exit code. */
  runMainAndExit(assemblyName?: string, args?: string[]): Promise<number>;
  /** The whole memory, until it next grows. */
  localHeapViewU8(): Uint8Array;
}

export interface Builder {
  create(): Promise<Runtime>;
  run(): Promise<number>;
  runMain(): Promise<number>;
  withConfig(options: Options): Builder;
  withModuleConfig(options: Options): Builder;
  withDiagnosticTracing(enabled: boolean): Builder;
  withEnvironmentVariable(name: string, value: string): Builder;
  withEnvironmentVariables(variables: Record<string, string>): Builder;
  withApplicationArguments(...args: string[]): Builder;
  withApplicationArgumentsFromQuery(): Builder;
}

export declare const dotnet: Builder;

/** Starts a new instance of the module, and gives the exports of all its assemblies. */
export default function load(options?: Options): Promise<Exports>;
