// What the site gets when it imports zod. Turbopack keeps about 8 kB (gzipped) of zod that nothing uses, so
// next.config.mjs has esbuild bundle this list first. If a build misses an export of this file, add it here.
export {
  array,
  boolean,
  custom,
  discriminatedUnion,
  enum,
  extend,
  gte,
  int,
  literal,
  looseObject,
  lte,
  number,
  object,
  optional,
  partial,
  partialRecord,
  positive,
  record,
  refine,
  regex,
  strictObject,
  string,
  union,
  unknown,
} from "zod/mini";
export { toDotPath } from "zod/v4/core";
