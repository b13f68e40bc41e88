import { InputError } from "../trace/input-error";
import type { Sentence } from "../trace/sentence";
import {
  BUILT_IN_GUARANTEES,
  guaranteesSchema,
  isBuiltIn,
  type BuiltInGuarantee,
  type Guarantee,
  type Level,
} from "./guarantee";
import type { Policy } from "./policy";

// A policy's list of guarantees: naming them, and changing the list.

const TITLES: Record<BuiltInGuarantee, string> = {
  "force-push": "Force-pushing",
  destroys: "Destroying work",
  publishes: "Publishing",
  secrets: "Reading secrets",
  "runs-anything": "Running any code",
  permissions: "Changing its own permissions",
};

export function titleOf({ id, command, read, edit }: Guarantee): Sentence {
  if (isBuiltIn(id)) return [TITLES[id]];
  return [command ? "Running " : read ? "Reading " : "Changing ", { code: command ?? read ?? edit ?? "" }];
}

/** The built-in guarantees, as the policy sets them if it does, and then its own. */
export function guaranteesOf({ guarantees = [] }: Policy): Guarantee[] {
  return [
    ...BUILT_IN_GUARANTEES.map((id) => guarantees.find((own) => own.id === id) ?? { id }),
    ...guarantees.filter(({ id }) => !isBuiltIn(id)),
  ];
}

/** Adds it, or takes the place of the one with its id. */
export function withGuarantee<P extends Policy>(policy: P, guarantee: Guarantee): P {
  const { guarantees: old = [] } = policy;
  const at = old.findIndex(({ id }) => id === guarantee.id);
  const guarantees = at < 0 ? [...old, guarantee] : old.with(at, guarantee);
  const [issue] = guaranteesSchema.safeParse(guarantees).error?.issues ?? [];
  if (issue)
    throw new InputError(`${issue.path.length > 0 ? "It" : "A policy's guarantees"} ${issue.message}.`);
  return { ...policy, guarantees };
}

export function withoutGuarantee<P extends Policy>(policy: P, id: string): P {
  const guarantees = policy.guarantees?.filter((one) => one.id !== id);
  return { ...policy, guarantees: guarantees?.length ? guarantees : undefined };
}

export type Subject = "command" | "read" | "edit";

/** Its id is made from its words: `run-terraform-apply`. One that the policy has already keeps its id. */
export function ownGuarantee(
  { guarantees = [] }: Policy,
  subject: Subject,
  typed: string,
  level: Level,
): Guarantee {
  const text = typed.trim();
  const words = [subject === "command" ? "run" : subject, ...(text.toLowerCase().match(/[a-z\d]+/g) ?? [])];
  let id = words.slice(0, 6).join("-");
  for (let number = 2; guarantees.some((one) => one.id === id); number++)
    id = `${words.slice(0, 6).join("-")}-${number}`;
  return { id: guarantees.find((one) => one[subject] === text)?.id ?? id, level, [subject]: text };
}
