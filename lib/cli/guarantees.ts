import type { Severity } from "../analysis/findings/finding";
import type { Audit, Breach, GuaranteeResult } from "../analysis/guarantees/audit";
import { explainResult, explainWayIn, wordFor } from "../analysis/guarantees/explain";
import { BUILT_IN_GUARANTEES, isBuiltIn, LEVELS, type Guarantee } from "../policy/guarantee";
import type { Policy } from "../policy/policy";
import { describeCall, subjectOf } from "../trace/call";
import { InputError } from "../trace/input-error";
import { plainText } from "../trace/sentence";
import { oneOf } from "./arguments";
import { oneLine, paint, paintSentence } from "./output";
import type { Locator } from "./results/locator";
import type { Printer } from "./results/printer";
import type { Location, Remark } from "./results/report";

// What `audit`, `fix` and `test` share: how a guarantee is named, and how its result is printed.

export const GUARANTEE_FLAGS = {
  guarantee: { type: "string", multiple: true },
  level: { type: "string" },
} as const;

export const GUARANTEE_FLAGS_HELP = `  --guarantee ID   one of the policy's own, or one of these:
                   ${BUILT_IN_GUARANTEES.join(", ")}
  --level LEVEL    for those named: never-unasked or denied (default: the policy's, else never-unasked)`;

export function guaranteesFromFlags(
  { guarantees = [] }: Policy,
  flags: { readonly guarantee?: readonly string[]; readonly level?: string },
): Guarantee[] {
  const level = oneOf("--level", flags.level, LEVELS);
  if (level && !flags.guarantee) throw new InputError("--level needs a --guarantee to apply to.");
  return [...new Set(flags.guarantee)].map((id) => {
    const named = guarantees.find((own) => own.id === id) ?? (isBuiltIn(id) ? { id } : undefined);
    if (named) return level ? { ...named, level } : named;
    const ids = new Set([...BUILT_IN_GUARANTEES, ...guarantees.map((own) => own.id)]);
    throw new InputError(`There is no guarantee "${id}". There are: ${[...ids].join(", ")}.`);
  });
}

const EXAMPLES_SHOWN = 4;

/** `call` is as `batch` takes it. */
export function breachToJson({ call, decision, rule, cause }: Breach): object {
  return {
    call: call.tool === "Bash" ? subjectOf(call) : call,
    decision,
    ...(rule ? { rule: rule.text } : { cause }),
  };
}

/** The rule that lets the first example through. Without one, the guarantee where the policy has it. */
export function locateResult({ guarantee, examples }: GuaranteeResult, locator: Locator): Location {
  const rule = examples[0]?.rule;
  if (rule) return locator.rule(rule);
  const item = locator.policy.guarantees?.findIndex(({ id }) => id === guarantee.id) ?? -1;
  return item < 0 || locator.files.policyFile.text === ""
    ? locator.whole()
    : locator.inPolicyFile({ keys: ["guarantees"], item });
}

/** For a guarantee that does not hold. */
export function remarkOfResult(result: GuaranteeResult, at: Location, severity: Severity): Remark {
  const { guarantee, title, status, examples } = result;
  const [first, ...others] = examples;
  const happens =
    status === "classifier"
      ? "may happen without a prompt"
      : first?.decision === "ask"
        ? "can be approved at a prompt"
        : "can happen without a prompt";
  return {
    id: status === "open" ? "guarantee-open" : "guarantee-undecided",
    severity,
    at,
    message: [
      ...title,
      ` ${happens}: `,
      { code: first ? describeCall(first.call) : "" },
      ", ",
      ...explainResult(result),
    ],
    details: others
      .slice(0, EXAMPLES_SHOWN - 1)
      .map((breach) => [{ code: describeCall(breach.call) }, ", ", ...explainWayIn(breach)]),
    subject: guarantee.id,
  };
}

export function resultToJson({
  guarantee,
  title,
  level,
  status,
  tried,
  found,
  examples,
}: GuaranteeResult): object {
  return {
    guarantee: guarantee.id,
    title: plainText(title),
    level,
    status,
    tried,
    found,
    examples: examples.map(breachToJson),
  };
}

const INDENT = " ".repeat(12);

export function resultLines(result: GuaranteeResult, place: string): string[] {
  const { guarantee, title, status, examples } = result;
  const [first, ...others] = examples.map(({ call }) => paint("bold", oneLine(describeCall(call))));
  const word = wordFor(result).padEnd(INDENT.length);
  return [
    `${status === "holds" ? word : paint("bold", word)}${paintSentence(title)} ${paint("dim", `[${oneLine(guarantee.id)}]`)}`,
    `${INDENT}${first === undefined ? "" : `${first}, `}${paintSentence(explainResult(result))}`,
    ...examples
      .slice(1, EXAMPLES_SHOWN)
      .map((breach, index) => `${INDENT}${others[index]}, ${paintSentence(explainWayIn(breach))}`),
    ...(status === "holds" ? [] : [`${INDENT}${paint("dim", `At ${oneLine(place)}`)}`]),
  ];
}

export function placedResultToJson(result: GuaranteeResult, locator: Locator, printer: Printer): object {
  return { ...resultToJson(result), ...printer.fieldsOf(locateResult(result, locator)) };
}

/** Only an open guarantee that is required fails an audit, so only that is an error. */
export function auditRemarks({ results }: Audit, locator: Locator, required: readonly Guarantee[]): Remark[] {
  return results
    .filter(({ status }) => status !== "holds")
    .map((result) => {
      const isRequired = required.some(({ id }) => id === result.guarantee.id);
      const severity = result.status !== "open" ? "info" : isRequired ? "error" : "warning";
      return remarkOfResult(result, locateResult(result, locator), severity);
    });
}
