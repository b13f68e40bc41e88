/** What `#scenario` is in the site and in a hook. Only `whyask batch` reads scenarios. */
export function readScenario(): never {
  throw new Error("This build reads no scenarios.");
}
