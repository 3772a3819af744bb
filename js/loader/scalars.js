// Numbers, booleans and dates. As in dotnet.js, null and undefined become zero.

const isNull = (value) => value === null || value === undefined;

const mismatch = (value, wanted) =>
  new TypeError(
    `Expected ${wanted}, but got ${typeof value === "number" ? value : `a value of type ${typeof value}`}.`,
  );

function zeroIfNull(value, wanted) {
  if (isNull(value)) return false;
  throw mismatch(value, wanted);
}

const toBoolean = (value) => (typeof value === "boolean" ? value : zeroIfNull(value, "a boolean"));

const toNumber = (value) => (typeof value === "number" ? value : +zeroIfNull(value, "a number"));

const toInteger = (value, least, most) =>
  Number.isInteger(value) && value >= least && value <= most
    ? value
    : +zeroIfNull(value, `an integer from ${least} to ${most}`);

const toChar = (value) =>
  typeof value === "string" && value.length === 1 ? value.charCodeAt(0) : toInteger(value, 0, 0xffff);

const toBigInt = (value) =>
  typeof value === "bigint" && BigInt.asIntN(64, value) === value ? value : zeroIfNull(value, "a bigint of 64 bits");

const pushNull = () => stack.push(null);

const pushUndefined = () => stack.push(undefined);

const pushBoolean = (value) => stack.push(value !== 0);

const pushNumber = (value) => stack.push(value);

const pushBigInt = pushNumber;

const pushDate = (milliseconds) => stack.push(new Date(milliseconds));

function poppedNull() {
  if (!isNull(peek())) return false;
  stack.pop();
  return true;
}

const popBoolean = () => toBoolean(stack.pop());

const popNumber = () => toNumber(stack.pop());

const popInteger = (least, most) => toInteger(stack.pop(), least, most);

const popChar = () => toChar(stack.pop());

const popBigInt = () => toBigInt(stack.pop());

function popDate() {
  const value = stack.pop();
  if (value instanceof Date && !Number.isNaN(value.getTime())) return value.getTime();
  throw mismatch(value, "a valid Date");
}

/** In the order of the overlay's `Sort`. */
const sorts = [Object, Boolean, Number, String, Date, Error, Promise, Array, Uint8Array, Int32Array, Float64Array];

function sortOfTop() {
  const value = stack.pop();
  if (typeof value === "bigint" || typeof value === "symbol") {
    throw mismatch(value, "a value that JSType.Any can hold");
  }
  const primitive = ["boolean", "number", "string"].indexOf(typeof value) + 1;
  const sort = primitive || sorts.findIndex((type, index) => index > 3 && value instanceof type);
  stack.push(value);
  return Math.max(sort, 0);
}
