import { resolve } from "node:path";
import type { PolicyPair } from "../analysis/compare/compare";
import { loadAnalysis } from "../engines/analysers";
import { inEachMode, isClaudePolicy, MODES, SOURCES, type Source } from "../engines/claude";
import { loadEngine } from "../engines/load";
import { engineOf, inContext } from "../engines/registry";
import { isPolicyFile } from "../formats/policy-file";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";
import { readTextFile } from "../workspace/files";
import { oneOf, readFlags } from "./arguments";
import { comparisonText } from "./comparison-text";
import { EXIT } from "./exit-codes";
import { warnOfSettings } from "./output";
import { policyIn } from "./read-policy";
import { Locator } from "./results/locator";
import { FORMAT_FLAGS, FORMAT_HELP, printerFor } from "./results/printer";
import { toText } from "./results/text";
import { reviewAgainst } from "./review/against-base";
import { hasFailed, NO_CHANGE, type Review } from "./review/review";
import { reportOfReview, reviewToJson } from "./review/review-answer";
import { compareSides, Sides } from "./review/sides";

export const help = `Show what got looser and what got stricter: since a git ref, or between two settings or policy files.

Usage: whyask diff --base REF [--cwd DIR] [--managed FILE] [OPTIONS]
       whyask diff [--source SOURCE] [OPTIONS] OLD NEW

  --base REF       compare the working tree with this branch, tag or commit: each project's settings,
                   tests, guarantees, hooks and MCP servers, here and in the folders below
  --cwd DIR        with --base, where to look (default: here)
  --managed FILE   with --base, the managed settings to judge both under
  --source SOURCE  what a settings file is: ${SOURCES.join(", ")} (default: project)
  --mode MODE      the one mode to judge in (default: default mode and the files' own;
                   a harness policy keeps its own)
  --require-proof  also exit 1 when nothing looser was found but that is not proved, as after a
                   change to a hook
${FORMAT_HELP}
  --json           print {"looser": [{"command", "before", "after", …}], "stricter": […], "proved", …}

It exits 1 when anything is looser. From strict to loose: deny, ask, classifier, allow. With --base
it also exits 1 when a guarantee opens, a test breaks, or a file can no longer be used.`;

const OPTIONS = {
  ...FORMAT_FLAGS,
  base: { type: "string" },
  cwd: { type: "string" },
  managed: { type: "string" },
  source: { type: "string" },
  mode: { type: "string" },
  "require-proof": { type: "boolean" },
} as const;

function pairsToCompare(old: Policy, now: Policy, mode: string | undefined): PolicyPair[] {
  if (isClaudePolicy(old) || isClaudePolicy(now)) return inEachMode(old, now, oneOf("--mode", mode, MODES));
  const inMode = (policy: Policy): Policy =>
    inContext(policy, { mode: oneOf("--mode", mode, engineOf(policy).modes) });
  return [[inMode(old), inMode(now)]];
}

async function readSide(name: string, source: Source): Promise<Locator> {
  const [path, text] = [resolve(name), await readTextFile(name)];
  const paths = isPolicyFile(text) ? {} : { [source]: path };
  const policy = policyIn(text, name, source);
  await loadEngine(policy);
  return new Locator(policy, { paths, policyFile: { path, text } });
}

async function reviewFiles(
  names: readonly string[],
  flags: { source?: string; mode?: string },
): Promise<Review> {
  const [oldName, newName, ...extra] = names;
  if (oldName === undefined || newName === undefined || extra.length > 0)
    throw new InputError("diff takes two files, OLD and NEW, or --base REF. See --help.");
  const source = oneOf("--source", flags.source, SOURCES) ?? "project";
  const [old, now] = [await readSide(oldName, source), await readSide(newName, source)];
  const pairs = pairsToCompare(old.policy, now.policy, flags.mode);
  warnOfSettings(old.policy, `${oldName}: `);
  warnOfSettings(now.policy, `${newName}: `);
  const sides = new Sides(old, now, [{ old: old.files.policyFile, now: now.files.policyFile }]);
  return { ...NO_CHANGE, ...compareSides(await loadAnalysis(), sides, pairs), at: sides.firstChange() };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(args, OPTIONS, { allowPositionals: true });
  const { base, "require-proof": requiresProof } = values;
  const printer = printerFor(values);
  if (
    base === undefined
      ? (values.cwd ?? values.managed) !== undefined
      : positionals.length > 0 || values.source
  )
    throw new InputError("--cwd and --managed go with --base, and --source with two files. See --help.");
  const { review, projects } =
    base === undefined
      ? { review: await reviewFiles(positionals, values), projects: 1 }
      : await reviewAgainst(base, values);
  const report = {
    ...reportOfReview(review, requiresProof),
    ...(projects === 0 && {
      headline: ["This repository has no Claude Code settings, and had none at ", { code: base ?? "" }, "."],
    }),
  };
  await printer.print({
    text: () => (base === undefined ? comparisonText(review) : toText(report, printer.nameFile)),
    json: () => reviewToJson(review, printer),
    report: () => report,
  });
  return hasFailed(review) || (requiresProof && !review.proved) ? EXIT.failed : EXIT.ok;
}
