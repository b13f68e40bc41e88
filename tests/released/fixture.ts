import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The path of something that was frozen from the release. */
export const fixture = (name: string) => join(import.meta.dirname, "../fixtures/released", name);

export const readFixture = <Content>(name: string): Content =>
  JSON.parse(readFileSync(fixture(name), "utf8"));
