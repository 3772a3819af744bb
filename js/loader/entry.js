// What a loader holds outside its instances.

async function instantiate(source, imports) {
  if (typeof source === "string" || source instanceof URL) {
    const files = globalThis.process?.getBuiltinModule?.("fs");
    source = files && /^file:/.test(source) ? files.readFileSync(new URL(source)) : fetch(source);
  }
  source = await source;
  // Naming Response would make Node load its whole HTTP client.
  if (source.headers) {
    if (!source.ok) throw new Error(`Cannot load ${source.url}: status ${source.status}.`);
    if (source.headers.get("content-type") === "application/wasm") {
      return (await WebAssembly.instantiateStreaming(source, imports)).instance;
    }
    source = await source.arrayBuffer();
  }
  const result = await WebAssembly.instantiate(source, imports);
  return result.instance ?? result;
}

const configure = (options) => {
  const withConfig = (more) => configure({ ...options, ...more });
  const withEnvironmentVariables = (more) =>
    withConfig({ environmentVariables: { ...options.environmentVariables, ...more } });
  const create = () => start(options);
  return {
    create,
    run: async () => (await create()).runMainAndExit(),
    runMain: async () => (await create()).runMain(),
    withConfig,
    withModuleConfig: withConfig,
    withDiagnosticTracing: () => configure(options),
    withEnvironmentVariables,
    withEnvironmentVariable: (name, value) => withEnvironmentVariables({ [name]: value }),
    withApplicationArguments: (...applicationArguments) => withConfig({ applicationArguments }),
    withApplicationArgumentsFromQuery: () =>
      withConfig({ applicationArguments: new URLSearchParams(globalThis.location?.search).getAll("arg") }),
  };
};

export const dotnet = configure({});

export default async function load(options = {}) {
  return (await start(options)).exports;
}
