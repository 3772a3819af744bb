// Calls in both directions. Numbers cross as arguments, and all other values on a stack.

/** The module's exports. */
let wasm;

const stack = [];

const peek = () => stack[stack.length - 1];

/** Why the module can no longer be called. */
let fault;

/** The managed call that is returning has left an error on the stack. */
let isRaised = false;

/** Those to be told when the module stops. */
const waiting = new Set();

function enter() {
  if (fault) throw fault;
  return stack.length;
}

/** Gives the result that a call has pushed, if any. */
function leave(depth) {
  const value = stack.length > depth ? stack.pop() : undefined;
  if (!isRaised) return value;
  isRaised = false;
  stack.length = depth;
  throw value;
}

function halt(error) {
  fault ??= error || new Error("The module has stopped.");
  for (const tell of waiting) tell(fault, false);
  waiting.clear();
}

/** A trap or an exit skips managed frames, so their state is lost for good. */
function abort(error) {
  halt(error);
  throw fault;
}

/** Calls a managed function pointer. */
function run(work, argument, args = [], count = 0) {
  const depth = enter();
  while (count > 0) stack.push(args[--count]);
  try {
    wasm.$run(work, argument);
  } catch (error) {
    abort(error);
  }
  return leave(depth);
}

/** The exit code after an unhandled exception. */
const ABORTED = 134;

let isMainRunning = false;

/** Runs managed code from the event loop. An abort is an error there, unless runMain will report it. */
function resume(work) {
  if (fault) return;
  try {
    work();
  } catch (error) {
    if (error?.name !== "ExitStatus" || (error.status === ABORTED && !isMainRunning)) throw error;
  }
}

/** Hands an error to the managed caller of an import. Every wasm type accepts the result. */
function fail(error) {
  enter();
  stack.push(error);
  wasm.$fail();
  return false;
}

const fallible = (work) => (a, b, c) => {
  try {
    const result = work(a, b, c);
    enter();
    return result;
  } catch (error) {
    return fail(error);
  }
};

function raise() {
  isRaised = true;
}

function drop(count) {
  for (; count > 0; count--) stack.pop();
}

const overloaded =
  (name, byCount) =>
  (...args) => {
    if (!byCount[args.length]) throw new TypeError(`No overload of ${name} takes ${args.length} arguments.`);
    return byCount[args.length](...args);
  };

/** What setModuleImports and JSHost.ImportAsync have supplied. */
const modules = new Map(Object.entries(options.imports ?? {}));

function findImport(moduleName, path) {
  if (moduleName !== null && !modules.has(moduleName)) {
    throw new Error(`The module ${moduleName} is missing. Supply it with setModuleImports or JSHost.ImportAsync.`);
  }
  let owner;
  let value = moduleName === null ? globalThis : modules.get(moduleName);
  for (const key of path) [owner, value] = [value, value?.[key]];
  if (typeof value !== "function") throw new TypeError(`The import ${path.join(".")} is not a function.`);
  return value.bind(owner);
}

/** An import whose caller expects no exception, so that one stops the module. */
function nativeImport(moduleName, name) {
  let target;
  return (...args) => {
    target ??= findImport(moduleName, [name]);
    const result = target(...args);
    enter();
    return result;
  };
}
