// What programs/interop.cs loads with JSHost.ImportAsync.

export const base = 21;

export const twice = (value) => 2 * value;
