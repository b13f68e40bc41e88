// `whyask export --to`.
import { resolve } from "node:path";
import { wordFor } from "../analysis/guarantees/explain";
import {
  explainChange,
  explainLoss,
  lossSections,
  translationHeadline,
} from "../analysis/translation/explain";
import type { Loss } from "../analysis/translation/losses";
import type { Translation } from "../analysis/translation/translate";
import { loadAnalysis } from "../engines/analysers";
import { InputError } from "../trace/input-error";
import { usualAgentPath } from "../workspace/agent-files";
import { textIfAny } from "../workspace/files";
import { checkNotManaged } from "../workspace/save";
import { agentNamed } from "./agent-flags";
import { EXIT } from "./exit-codes";
import {
  oneLine,
  paint,
  paintDecision,
  paintSentence,
  print,
  printJson,
  warnOfSettings,
  write,
} from "./output";
import { printDifference } from "./print-difference";
import { section } from "./print-trace";
import { confirmAndSave } from "./review-and-write";
import { namesAnyFile, placeOf, policyFromFlags, type Flags } from "./settings-flags";

export const TRANSLATE_FLAGS = {
  to: { type: "string" },
  file: { type: "string" },
  "outside-sandbox": { type: "boolean" },
  all: { type: "boolean" },
  json: { type: "boolean" },
  write: { type: "boolean" },
  yes: { type: "boolean" },
  check: { type: "boolean" },
} as const;

type TranslateFlags = Flags & { readonly to: string; readonly file?: string } & {
  readonly [Name in "outside-sandbox" | "all" | "json" | "write" | "yes" | "check"]?: boolean;
};

const SHOWN_PER_SECTION = 8;

function lossLines(loss: Loss): string[] {
  return [
    `${paintDecision(loss.before, 5)} → ${paintDecision(loss.after, 5)}  ${paint("bold", oneLine(loss.example))}`,
    `${" ".repeat(15)}${paintSentence(explainLoss(loss))}`,
  ];
}

function reportLines(translation: Translation, agent: string, limit: number): string[] {
  const { changes, guarantees, notes } = translation;
  const shortened = <Item>(items: readonly Item[], linesOf: (item: Item) => string[]): string[] => [
    ...items.slice(0, limit).flatMap(linesOf),
    ...(items.length > limit ? [`and ${items.length - limit} more (--all lists them)`] : []),
  ];
  const needsSaySo = changes.some(({ why }) => why.includes("leaves the sandbox"));
  return [
    paint("bold", translationHeadline(translation, agent)),
    ...lossSections(translation).flatMap(({ title, losses }) => section(title, shortened(losses, lossLines))),
    ...section(
      "Guarantees, before and after (after: shell commands only)",
      guarantees.map(
        ({ before, after }) =>
          `${wordFor(before).padEnd(6)} → ${wordFor(after).padEnd(6)}  ${paintSentence(before.title)}`,
      ),
    ),
    ...section(
      "Rules that changed",
      shortened(changes, (change) => [paintSentence(explainChange(change))]),
    ),
    ...section("Notes", [
      ...notes.map(oneLine),
      ...(needsSaySo ? ["To allow those that do more than read, give --outside-sandbox."] : []),
    ]),
  ];
}

function toJson({ losses, changes, guarantees, notes, tried, text }: Translation, path: string): object {
  return {
    files: [{ path, text }],
    losses: losses.map(({ example, before, after, risk, rule, cause, isSandboxed, count }) => ({
      example,
      before,
      after,
      risk,
      rule: rule?.text,
      cause,
      sandboxed: isSandboxed,
      count,
    })),
    guarantees: guarantees.map(({ before, after }) => ({
      guarantee: before.guarantee.id,
      before: before.status,
      after: after.status,
    })),
    changes: changes.map(({ rule, kind, why }) => ({ rule: rule.text, list: rule.list, change: kind, why })),
    notes,
    tried,
  };
}

export async function translate(flags: TranslateFlags): Promise<number> {
  const engine = agentNamed("--to", flags.to);
  if ([flags.json, flags.write, flags.check].filter(Boolean).length > 1)
    throw new InputError("Give only one of --json, --write and --check.");
  if (flags.mode !== undefined)
    throw new InputError("Rules are translated as in default mode, so --to takes no --mode.");
  if (flags.yes && !flags.write) throw new InputError("--yes goes with --write.");
  const policy = await policyFromFlags(flags);
  const path = flags.file === undefined ? usualAgentPath(engine, placeOf(flags)) : resolve(flags.file);
  // What is only printed must not carry the keys of a file that nobody named.
  const before = flags.write || flags.check || flags.file !== undefined ? await textIfAny(path) : undefined;
  const translating = (await loadAnalysis()).translating(policy, engine.id, {
    existing: before,
    mayLeaveSandbox: flags["outside-sandbox"],
  });
  warnOfSettings(policy);
  const after = translating.file.text;

  if (flags.check) {
    if (before !== after) await printDifference(path, before ?? "", after);
    const state =
      before === after
        ? "is what the policy translates to"
        : before === undefined
          ? "is missing"
          : "has drifted from the policy";
    const hint =
      before !== after && !namesAnyFile(flags)
        ? " Your own settings count too, unless you name the files."
        : "";
    await print(`${oneLine(path)} ${state}.${hint}`);
    return before === after ? EXIT.ok : EXIT.failed;
  }
  const translation = translating.report();
  if (flags.json) {
    await printJson(toJson(translation, flags.file ?? translation.path));
    return EXIT.ok;
  }
  const report = reportLines(translation, engine.name, flags.all ? Infinity : SHOWN_PER_SECTION).join("\n");
  if (!flags.write) {
    // The file alone goes to standard output, so that it can be redirected.
    process.stderr.write(`${report}\n\nThis belongs in ${oneLine(flags.file ?? translation.path)}:\n`);
    await write(after);
  } else if (before === after) await print(`${report}\n\n${oneLine(path)} is up to date.`);
  else {
    await checkNotManaged(path);
    await print(`${report}\n`);
    await printDifference(path, before ?? "", after);
    await confirmAndSave([{ path, before, after }], {
      label: `whyask export --to ${engine.id}`,
      isConfirmed: flags.yes,
    });
  }
  return EXIT.ok;
}
