// Values that one side keeps for the other, until that side disposes or collects its proxy.

/** JavaScript's values by their handles, and the handles of those that are shared as a JSObject. */
const objects = new Map();

const handles = new Map();

const findObject = () => handles.get(peek()) ?? 0;

function keepObject(handle, isShared) {
  const value = stack.pop();
  objects.set(handle, value);
  if (isShared) handles.set(value, handle);
}

const pushObject = (handle) => stack.push(objects.get(handle));

function releaseObject(handle) {
  const value = objects.get(handle);
  objects.delete(handle);
  waiting.delete(value);
  if (handles.get(value) === handle) handles.delete(value);
}

/** For each proxy of a managed object: its handle, and the function that frees that. */
const holds = new WeakMap();

/** The same records by the object's address, for proxies that keep their identity. */
const known = new Map();

function release(record) {
  if (known.get(record.address) === record) known.delete(record.address);
  if (!fault) run(record.free, record.handle);
}

const registry = new FinalizationRegistry(release);

function hold(handle, free) {
  const record = { handle, free, address: 0, form: 0, proxy: null };
  holds.set(peek(), record);
  registry.register(peek(), record, record);
}

function dispose(proxy) {
  const record = holds.get(proxy);
  if (!holds.delete(proxy)) return;
  registry.unregister(record);
  release(record);
}

const heldByTop = () => holds.get(peek())?.handle ?? 0;

function remember(address, form) {
  known.set(address, Object.assign(holds.get(peek()), { address, form, proxy: new WeakRef(peek()) }));
}

function pushedKnown(address, form) {
  const record = known.get(address);
  const proxy = record?.form === form && record.proxy.deref();
  return proxy ? stack.push(proxy) > 0 : false;
}

class ManagedObject {
  get isDisposed() {
    return !holds.has(this);
  }
  dispose() {
    dispose(this);
  }
}

const pushOpaque = () => stack.push(new ManagedObject());

function makeError() {
  const error = new Error(stack.pop());
  stack.push(Object.assign(error, { managedType: stack.pop() }));
}

function addTrace() {
  const trace = stack.pop();
  const error = peek();
  error.stack = `${error.managedType}: ${error.message}\n${trace}\n${error.stack}`;
}

function pushDescription() {
  let text = "JavaScript threw a value that has no text.";
  try {
    text = String(peek());
  } catch {}
  enter();
  stack.push(text);
}

function pushFunction(dispatch, arity) {
  const proxy = (...args) => {
    const record = holds.get(proxy);
    if (!record) throw new Error("The .NET delegate has been disposed.");
    return run(dispatch, record.handle, args, arity);
  };
  proxy.dispose = () => dispose(proxy);
  stack.push(proxy);
}

function expectFunction() {
  if (typeof peek() !== "function") throw mismatch(stack.pop(), "a function");
}

function invoke(arity, hasResult) {
  const args = stack.splice(stack.length - arity);
  const result = stack.pop()(...args);
  if (hasResult) stack.push(result);
}

/** Pushes a promise, and then the function that settles it. */
function pushPromise() {
  let settle;
  const promise = new Promise((resolve, reject) => {
    settle = (value, succeeded) => (succeeded ? resolve : reject)(value);
  });
  waiting.add(settle);
  stack.push(promise, settle);
}

function subscribe() {
  const complete = stack.pop();
  const settle = (succeeded) => (value) => {
    resume(() => complete(succeeded, value));
    dispose(complete);
  };
  Promise.resolve(stack.pop()).then(settle(true), settle(false));
}

const hasProperty = (object, name) => name in Object(object);

const typeOfProperty = (object, name) => typeof object[name];

const getProperty = (object, name) => object[name];

function setProperty(object, name, value) {
  object[name] = value;
}

const getGlobal = () => globalThis;

const getRuntime = () => runtime;

async function importModule(name, url) {
  const exports = await import(/* @vite-ignore */ /* webpackIgnore: true */ url);
  modules.set(name, exports);
  return exports;
}
