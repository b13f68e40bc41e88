import { setFlagsFromString } from "node:v8";

/**
 * For a search of a few seconds that spreads over the whole engine and catalogue. V8 would spend more on compiling
 * functions into each other than that saves.
 */
export function inlineLess(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=120 --no-turbo-inline-array-builtins");
}
