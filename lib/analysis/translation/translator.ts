import type { Policy } from "../../policy/policy";
import type { RuleRef } from "../../trace/trace";
import { ANY, type Glob } from "../patterns/glob";

/** A rule for shell commands, in terms that no agent owns. */
export interface PortableRule {
  readonly ref: RuleRef;
  /** It matches a command that any of these covers. */
  readonly globs: readonly Glob[];
}

export interface GuardedFile {
  readonly access: "read" | "edit";
  readonly path: string;
}

export interface PortablePolicy {
  readonly rules: readonly PortableRule[];
  /** It asks about or denies reading some file, which no other agent's rules for commands can say. */
  readonly guardsFiles: boolean;
  /** An example for each ask or deny rule about files. */
  readonly guardedFiles: readonly GuardedFile[];
  /** What else the policy holds, which no translation carries over. Each is a sentence. */
  readonly leftBehind: readonly string[];
}

/** A rule that the target could not say as it stands. */
export interface RuleChange {
  readonly rule: RuleRef;
  readonly kind: "left out" | "widened" | "narrowed";
  /** A clause: "it cannot say where a command ends". */
  readonly why: string;
}

export interface TranslationRequest extends PortablePolicy {
  /** The file as it is, whose other contents are kept. */
  readonly existing: string;
  /** Whether this allow may be one that also lifts a sandbox. */
  mayLeaveSandbox(rule: PortableRule): boolean;
}

export interface Translated {
  readonly text: string;
  readonly changes: readonly RuleChange[];
  readonly notes?: readonly string[];
}

export interface Translator {
  /** Its allows also lift a sandbox. */
  readonly liftsSandbox?: boolean;
  /** Throws an `InputError` if the existing file cannot be read. */
  translate(request: TranslationRequest): Translated;
}

/** An agent that policies can be translated for. */
export interface TranslationTarget extends Translator {
  /** Where its file belongs. */
  readonly path: string;
  policyFor(text: string): Policy;
}

/** Programs that start the command after them. An ask or a deny is also spelt behind each. */
export const WRAPPERS = ["command", "env", "nice", "nohup", "sudo", "time", "timeout", "xargs"];

/** The words of a rule that matches them alone or with any arguments. Absent for any other rule. */
export function prefixOf({ globs: [bare, longer, more] }: PortableRule): string | undefined {
  return more === undefined && longer === `${bare} ${ANY}` && !bare?.includes(ANY) ? bare : undefined;
}
