// Assertions that a page, a worker and Node can all use.

function show(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `${value.constructor.name}[${Array.from(value, show)}]`;
  if (value instanceof Date) return value.toISOString();
  if (Object.is(value, -0)) return "-0";
  return typeof value === "bigint" ? `${value}n` : typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** Arrays and dates are compared by content, and other objects by identity. */
export function equal(actual, expected) {
  const isPlain = typeof expected === "object" && !(expected instanceof Date) && expected?.length === undefined;
  if (isPlain || typeof expected === "function" ? actual !== expected : show(actual) !== show(expected)) {
    throw new Error(`expected ${show(expected).slice(0, 300)}, but got ${show(actual).slice(0, 300)}`);
  }
}

/** Gives what `work` throws or rejects with, whose message must match. */
export async function fails(work, pattern = /(?:)/) {
  try {
    await work();
  } catch (error) {
    if (!pattern.test(error?.message)) throw new Error(`expected ${pattern}, but got ${error?.stack ?? error}`);
    return error;
  }
  throw new Error(`expected a failure: ${work}`);
}

export const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));
