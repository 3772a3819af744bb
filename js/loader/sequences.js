// Strings, arrays and views of the module's memory. Addresses arrive signed.

let memoryUnits = new Uint16Array(0);

/** Growing the memory empties every earlier view of it. */
function units() {
  if (memoryUnits.length === 0) memoryUnits = new Uint16Array(wasm.memory.buffer);
  return memoryUnits;
}

let utf16;

function pushString(address, length) {
  const memory = units();
  const start = address >>> 1;
  let text = "";
  if (length < 13) {
    for (let i = 0; i < length; i++) text += String.fromCharCode(memory[start + i]);
    return stack.push(text);
  }
  const all = memory.subarray(start, start + length);
  if (length > 64) {
    utf16 ??= new TextDecoder("utf-16le", { ignoreBOM: true });
    text = utf16.decode(all);
    // The decoder replaces an unpaired surrogate, which .NET and JavaScript both allow.
    if (!text.includes("\ufffd")) return stack.push(text);
    text = "";
  }
  for (let i = 0; i < length; i += 4096) {
    text += Reflect.apply(String.fromCharCode, null, length > 4096 ? all.subarray(i, i + 4096) : all);
  }
  return stack.push(text);
}

/** Pops anything that is not a string, and then gives -1. */
function stringLength() {
  const value = peek();
  if (typeof value === "string") return value.length;
  if (!isNull(stack.pop())) fail(mismatch(value, "a string"));
  return -1;
}

function popString(address) {
  const text = stack.pop();
  const memory = units();
  const start = address >>> 1;
  for (let i = 0; i < text.length; i++) memory[start + i] = text.charCodeAt(i);
}

const typedArrays = { 1: Uint8Array, 4: Int32Array, 8: Float64Array };

const elements = (size, address, length) => new typedArrays[size](units().buffer, address >>> 0, length);

const pushTypedArray = (size, address, length) => stack.push(elements(size, address, length).slice());

const pushArray = () => stack.push([]);

function append() {
  const element = stack.pop();
  peek().push(element);
}

function arrayLength() {
  const array = stack.pop();
  if (!Array.isArray(array) && !ArrayBuffer.isView(array)) throw mismatch(array, "an array");
  const length = toInteger(array.length ?? -1, 0, 0x7fffffc7);
  stack.push(array);
  return length;
}

const pushElement = (index) => stack.push(peek()[index]);

function popTypedArray(size, address, length) {
  let array = stack.pop();
  if (!(array instanceof typedArrays[size])) {
    // Reading an element may run code that grows the memory, so the view is made last.
    const [least, most] = size === 1 ? [0, 0xff] : [-0x80000000, 0x7fffffff];
    const copy = new typedArrays[size](length);
    for (let i = 0; i < length; i++) copy[i] = size === 8 ? toNumber(array[i]) : toInteger(array[i], least, most);
    array = copy;
  }
  if (length > 0) elements(size, address, length).set(array);
}

/** A Span or an ArraySegment. */
class MemoryView {
  constructor(size, address, length) {
    this.place = [size, address, length];
  }
  get isDisposed() {
    return !this.place;
  }
  get length() {
    return this._unsafe_create_view().length;
  }
  get byteLength() {
    return this._unsafe_create_view().byteLength;
  }
  /** The result is good only until the next call into the module. */
  _unsafe_create_view() {
    if (!this.place) throw new Error("The memory view has been disposed.");
    return elements(...this.place);
  }
  set(source, targetOffset) {
    this._unsafe_create_view().set(source, targetOffset);
  }
  copyTo(target, sourceOffset) {
    target.set(this._unsafe_create_view().subarray(sourceOffset));
  }
  slice(start, end) {
    return this._unsafe_create_view().slice(start, end);
  }
  dispose() {
    this.place = null;
    dispose(this);
  }
}

const pushView = (size, address, length) => stack.push(new MemoryView(size, address, length));

function popView(size, needsArray, result) {
  const view = stack.pop();
  if (isNull(view)) return;
  const array = holds.get(view)?.handle ?? 0;
  if (!(view instanceof MemoryView) || view.place?.[0] !== size || (needsArray && !array)) {
    throw mismatch(view, `a live view of a .NET ${needsArray ? "ArraySegment" : "Span"} of the same element type`);
  }
  elements(4, result, 3).set([view.place[1], view.place[2], array]);
}
