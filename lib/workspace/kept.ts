// What whyask adds to a project's settings is kept beside them, in a policy file that has no settings of its own.
import { isClaudePolicy, newClaudePolicy, type ClaudePolicy } from "../engines/claude";
import { fromDocument, readPolicyFile, toDocument } from "../formats/policy-file";
import { formatJson, parseJsonObject, valueAt } from "../policy/json";
import { jsonChanges, withJsonChanges } from "../policy/json-changes";
import { InputError } from "../trace/input-error";

export const KEPT_FILE = ".claude/whyask.json";
const KEPT_KEYS: readonly string[] = ["tests", "families", "guarantees", "programs", "accepted"];

const EMPTY_FILE = { whyask: 1, kind: newClaudePolicy().kind };

export function isKeptKey(key: string): boolean {
  return KEPT_KEYS.includes(key) || Object.hasOwn(EMPTY_FILE, key);
}

export function holdsOnlyKept(text: string, subject: string): boolean {
  const document = parseJsonObject(text, subject);
  return document.kind === EMPTY_FILE.kind && Object.keys(document).every(isKeptKey);
}

/** The policy's tests, families, guarantees, programs and accepted findings, as the text of such a file. */
export function keptText(policy: ClaudePolicy): string {
  const document = toDocument(policy);
  const entries = KEPT_KEYS.map((key) => [key, valueAt(document, [key])] as const).filter(
    ([, value]) => Object.keys(value ?? {}).length > 0,
  );
  return formatJson({ ...EMPTY_FILE, ...Object.fromEntries(entries) });
}

/** The policy with those of this policy file in place of its own. Throws an `InputError` that names `subject`. */
export function withKept(policy: ClaudePolicy, text: string | undefined, subject = KEPT_FILE): ClaudePolicy {
  const kept = text?.trim() ? readPolicyFile(text, subject) : fromDocument(EMPTY_FILE, subject);
  if (!isClaudePolicy(kept)) throw new InputError(`${subject} is not a Claude Code policy.`);
  const { guarantees: oldGuarantees, programs: oldPrograms, accepted: oldAccepted, ...rest } = policy;
  const { tests, families, guarantees, programs, accepted } = kept;
  return {
    ...rest,
    tests,
    families,
    ...(guarantees && { guarantees }),
    ...(programs && { programs }),
    ...(accepted && { accepted }),
  };
}

/** A real file, which may be a whole policy, with only the kept keys changed from `before` to `after`. */
export function keptFileWith(
  real: string | undefined,
  before: string | undefined,
  after: string | undefined,
): string {
  const changes = jsonChanges(parseJsonObject(before, KEPT_FILE), parseJsonObject(after, KEPT_FILE));
  return withJsonChanges(
    real?.trim() ? real : formatJson(EMPTY_FILE),
    changes.filter(({ path: [key = ""] }) => KEPT_KEYS.includes(key)),
  );
}
