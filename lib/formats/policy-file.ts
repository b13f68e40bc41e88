import { engineOf, ENGINES } from "../engines/registry";
import { formatJson, parseJson } from "../policy/json";
import { engineFieldsOf, type Policy } from "../policy/policy";
import { checkFileSize } from "../trace/limits";
import { FORMAT_VERSION, policyFromDocument, writeCall } from "./policy-document";

export { readCall, writeCall, writtenCallSchema } from "./policy-document";

/** The policy as the JSON value of its file. */
export function toDocument(policy: Policy): object {
  const { kind, name, context, guarantees, programs, accepted } = policy;
  const fields = engineOf(policy).toFileFields?.(policy) ?? engineFieldsOf(policy);
  const tests = policy.tests.map(({ call, expect, note }) => ({ call: writeCall(call), expect, note }));
  return { whyask: FORMAT_VERSION, kind, name, context, ...fields, tests, guarantees, programs, accepted };
}

export function fromDocument(document: unknown, subject: string): Policy {
  return policyFromDocument(ENGINES, document, subject);
}

/** The whole policy as one readable file, for git. */
export function writePolicyFile(policy: Policy): string {
  return formatJson(toDocument(policy));
}

/** Tells a policy file from a settings file, even when its JSON is broken. */
export function isPolicyFile(text: string): boolean {
  return /"whyask"\s*:\s*\d/.test(text);
}

export function readPolicyFile(text: string, subject = "This policy file"): Policy {
  checkFileSize(text, subject);
  return fromDocument(parseJson(text, subject), subject);
}

/** A policy file, or a file of an agent that its engine takes whole. Absent for anything else. */
export function readAnyPolicy(text: string, fileName: string): Policy | undefined {
  if (isPolicyFile(text)) return readPolicyFile(text, fileName);
  return ENGINES.map((engine) => engine.fromAgentFile?.(text, fileName)).find(
    (policy) => policy !== undefined,
  );
}
