// Runs the suites against the builds in a folder, in whichever host imports this.

import echo from "./echo.js";
import interop from "./interop.js";
import program from "./program.js";

/** Gives each case's name with its failure, or null. */
export default async function runSuites(builds, origin, suites = { echo, interop, program }) {
  const results = [];
  for (const [name, cases] of Object.entries(suites)) {
    const { dotnet } = await import(`${builds}/${name}.js`);
    for (const [title, test] of Object.entries(await cases(dotnet, origin))) {
      const failure = await (async () => test())().then(
        () => null,
        (error) => String(error?.stack ?? error),
      );
      results.push([`${name}: ${title}`, failure]);
    }
  }
  return results;
}
