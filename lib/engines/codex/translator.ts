import { ANY, headOf, overlaps } from "../../analysis/patterns/glob";
import {
  prefixOf,
  WRAPPERS,
  type PortableRule,
  type RuleChange,
  type Translator,
} from "../../analysis/translation/translator";
import { parseShell } from "../../shell/bash/parse";
import type { RuleList } from "../../trace/trace";
import { withBlock } from "../rule-file/block";
import { obstacleIn } from "./plain-line";
import { DECISION_WORDS } from "./rules";

const PROGRAM_FOLDERS = ["/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"];

type Pattern = readonly (string | readonly string[])[];

function spell(value: string | Pattern): string {
  if (typeof value !== "string") return `[${value.map(spell).join(", ")}]`;
  // Starlark's strings are JSON's, and these two escapes are the only ones that our reader lacks.
  return JSON.stringify(value).replace(/\\./g, (one) => ({ "\\b": "\\x08", "\\f": "\\x0c" })[one] ?? one);
}

function prefixRule(pattern: Pattern, list: RuleList): string {
  return `prefix_rule(pattern = ${spell(pattern)}, decision = "${DECISION_WORDS[list]}")`;
}

/** The words of one plain command. Absent for anything that Codex would never put to a rule. */
function plainWords(text: string): string[] | undefined {
  const script = parseShell(text);
  const [part, second] = script.parts;
  return second || obstacleIn(script, text) !== undefined ? undefined : part?.words.map(({ value }) => value);
}

/** The most leading words that every command of the rule has, or else the start of its program's name. */
function leadingWords({ globs: [glob = ""] }: PortableRule): { words?: string[]; isCut: boolean } {
  const head = headOf(glob);
  const pieces = head.split(" ");
  const isCut = head !== glob && pieces.length === 1;
  const whole = head === glob || isCut ? pieces : pieces.slice(0, -1);
  const words = whole.map((_, cut) => plainWords(whole.slice(0, whole.length - cut).join(" "))).find(Boolean);
  return { words, isCut };
}

export const translator: Translator = {
  liftsSandbox: true,
  translate({ rules, existing, mayLeaveSandbox }) {
    const [lines, programs] = [new Set<string>(), new Set<string>()];
    const changes: RuleChange[] = [];
    const unsaid: PortableRule[] = [];
    const note = ({ ref }: PortableRule, kind: RuleChange["kind"], why: string): void =>
      void changes.push({ rule: ref, kind, why });

    for (const rule of rules.filter(({ ref }) => ref.list !== "allow")) {
      const { words, isCut } = leadingWords(rule);
      if (!words || isCut) unsaid.push(rule);
      if (!words) note(rule, "left out", "a Codex rule has to begin with a program's name");
      else if (isCut) note(rule, "narrowed", `Codex matches whole words, so it covers only ${words[0]}`);
      else if (plainWords(prefixOf(rule) ?? "") === undefined)
        note(rule, "widened", `Codex matches only leading words, so it covers all of ${words.join(" ")}`);
      if (words)
        lines.add(prefixRule(words, rule.ref.list)).add(prefixRule([WRAPPERS, ...words], rule.ref.list));
    }

    for (const rule of rules.filter(({ ref }) => ref.list === "allow")) {
      const words = plainWords(prefixOf(rule) ?? "");
      const guard = unsaid.find(({ globs }) =>
        globs.some((one) => rule.globs.some((own) => overlaps(one, own))),
      );
      if (!words || rule.globs.includes(ANY))
        note(rule, "left out", "Codex can allow only leading words with any arguments");
      else if (guard) note(rule, "left out", `it overlaps ${guard.ref.text}, which Codex cannot say`);
      else if (!mayLeaveSandbox(rule))
        note(rule, "left out", "it does more than read, and a Codex allow also leaves the sandbox");
      else {
        lines.add(prefixRule(words, "allow"));
        programs.add(words[0] ?? "");
      }
    }

    // Without these, an allow for `ls` would also let `./ls` out of the sandbox.
    const hosts = [...programs]
      .filter((name) => !name.includes("/"))
      .map((name) => {
        const paths = PROGRAM_FOLDERS.map((folder) => `${folder}/${name}`);
        return `host_executable(name = ${spell(name)}, paths = ${spell(paths)})`;
      });
    return {
      text: withBlock(existing, [...lines, ...hosts]),
      changes,
      notes: ["Codex is judged with the on-request approval policy and the workspace-write sandbox."],
    };
  },
};
