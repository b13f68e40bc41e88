// The findings that a team had when it began, so that only new ones fail a check.
import { writeFile } from "node:fs/promises";
import * as z from "zod/mini";
import type { Finding } from "../analysis/findings/finding";
import { credentialIn } from "../policy/credentials";
import { formatJson, parseJson } from "../policy/json";
import { checkFormatVersion, validate } from "../policy/validate";
import { InputError } from "../trace/input-error";
import { fileError, readTextFile, textIfAny } from "../workspace/files";

const FORMAT_VERSION = 1;

const baselineSchema = z.strictObject({
  whyaskBaseline: z.number(),
  /** Only the id counts. The rest is for whoever reviews the file. */
  findings: z.array(z.strictObject({ id: z.string(), code: z.string(), rule: z.optional(z.string()) })),
});

/** The fingerprints of its findings. */
export async function readBaseline(path: string): Promise<Set<string>> {
  const document = parseJson(await readTextFile(path), path);
  const version = (document as { whyaskBaseline?: unknown } | null)?.whyaskBaseline;
  if (version === undefined)
    throw new InputError(`${path} is not a baseline. Make one with --write-baseline.`);
  checkFormatVersion(version, FORMAT_VERSION, path);
  return new Set(validate(baselineSchema, document, path).findings.map(({ id }) => id));
}

export async function writeBaseline(
  path: string,
  findings: readonly (Finding & { id: string })[],
): Promise<void> {
  const old = await textIfAny(path);
  if (old?.trim() && !old.includes('"whyaskBaseline"'))
    throw new InputError(`${path} is not a baseline, so it was not overwritten.`);
  const entries = findings
    .map(({ id, code, rule }) => ({
      id,
      code,
      rule: rule && !credentialIn(rule.text) ? rule.text : undefined,
    }))
    .sort((one, other) => (one.id < other.id ? -1 : 1));
  await writeFile(path, formatJson({ whyaskBaseline: FORMAT_VERSION, findings: entries })).catch(
    (error: unknown) => {
      throw fileError(path, error);
    },
  );
}
