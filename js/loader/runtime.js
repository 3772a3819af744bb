// The object that dotnet.create gives.

const config = { applicationArguments: [], environmentVariables: {}, ...options, mainAssemblyName };

const services = {
  getConfig: () => config,
  setModuleImports: (name, exports) => void modules.set(name, exports),
  async getAssemblyExports(name) {
    const exports = assemblies.get(name) ?? assemblies.get(name.replace(/\.dll$/, ""));
    if (!exports) throw new Error(`The module has no exports from the assembly ${name}.`);
    return exports;
  },
  localHeapViewU8: () => new Uint8Array(wasm.memory.buffer),
};

const isLibrary = () => Promise.reject(new Error("A library has no Main to run."));

const noMain = { runMain: isLibrary, runMainAndExit: isLibrary };

function withMain(main) {
  async function runMain(_assemblyName, args = config.applicationArguments) {
    config.applicationArguments = args;
    isMainRunning = true;
    try {
      return (await main(args)) ?? wasm.$exitCode();
    } catch (error) {
      if (error?.name === "ExitStatus") return error.status;
      throw error;
    } finally {
      isMainRunning = false;
      flush();
    }
  }
  async function runMainAndExit(assemblyName, args) {
    const status = await runMain(assemblyName, args);
    halt(exitStatus(status));
    if (globalThis.process) globalThis.process.exitCode = status;
    return status;
  }
  return { runMain, runMainAndExit };
}
