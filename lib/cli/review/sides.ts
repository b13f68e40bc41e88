import { diffArrays } from "diff";
import type { PolicyPair, Shift } from "../../analysis/compare/compare";
import { classify, summarise } from "../../effects/classify";
import type { PolicyAnalysis } from "../../engines/analysers";
import { engineOf } from "../../engines/registry";
import type { JsonAddress } from "../../policy/json-place";
import { settingOf } from "../../policy/policy";
import { remembered } from "../../trace/remembered";
import type { RuleRef } from "../../trace/trace";
import type { Locator, TextFile } from "../results/locator";
import type { Location } from "../results/report";
import type { PlacedComparison, PlacedShift } from "./review";

/** One file before and after a change. One that does not exist has no text. */
export interface Versions {
  readonly old: TextFile;
  readonly now: TextFile;
}

interface LineMap {
  /** For each line of the old text, the line of the new one that it became, or that now stands in its place. */
  readonly lines: readonly number[];
  readonly firstChanged: number;
}

/** Past this many changed lines, finding which became which would take long and help little. */
const MOST_CHANGED_LINES = 2_000;

/** Taking out the last item of a list takes the comma from the one before, which is no change to that one. */
function bareLinesOf(text: string): string[] {
  return text.split(/\r\n?|\n/).map((line) => line.trim().replace(/,$/, ""));
}

function lineMapOf({ old, now }: Versions): LineMap {
  const [was, is] = [bareLinesOf(old.text), bareLinesOf(now.text)];
  const parts = diffArrays(was, is, { maxEditLength: MOST_CHANGED_LINES }) ?? [];
  const last = Math.max(1, is.length - (is.at(-1) === "" ? 1 : 0));
  const lines: number[] = [];
  let [line, firstChanged] = [1, 0];
  for (const { added, removed, count } of parts) {
    if (added || removed) firstChanged ||= Math.min(line, last);
    if (!added)
      for (let step = 0; step < count; step++) lines.push(Math.min(line + (removed ? 0 : step), last));
    if (!removed) line += count;
  }
  return { lines, firstChanged: firstChanged || 1 };
}

/** Two policies and their files. Every location is in the new files, since only those can be annotated. */
export class Sides {
  readonly #maps = new Map<Versions, LineMap>();

  constructor(
    readonly old: Locator,
    readonly now: Locator,
    readonly files: readonly Versions[],
  ) {}

  #mapOf(file: Versions): LineMap {
    return remembered(this.#maps, file, () => lineMapOf(file));
  }

  /** Where something that is gone used to be. */
  formerly(at: Location): Location {
    const file = this.files.find(({ old }) => old.path === at.path);
    return file ? { path: file.now.path, line: this.#mapOf(file).lines[at.line - 1] ?? 1, column: 1 } : at;
  }

  firstChange(): Location {
    const file = this.files.find(({ old, now }) => old.text !== now.text);
    return file ? { path: file.now.path, line: this.#mapOf(file).firstChanged, column: 1 } : this.now.whole();
  }

  inFile({ old, now }: Versions, address: JsonAddress, isGone: boolean): Location {
    return isGone ? this.formerly(this.old.inFile(old, address)) : this.now.inFile(now, address);
  }

  rule(rule: RuleRef): Location {
    const { policy } = this.now;
    const same = engineOf(policy)
      .rules(policy)
      .find(({ text, list, source }) => text === rule.text && list === rule.list && source === rule.source);
    return same ? this.now.rule(same) : this.formerly(this.old.rule(rule));
  }

  shift({ rule, keys }: Shift): Location {
    if (rule) return this.rule(rule);
    const key = JSON.stringify(keys?.at(-1));
    const file = this.files.find(
      ({ old, now }) => old.text !== now.text && (old.text + now.text).includes(key),
    );
    return keys && file ? this.inFile(file, { keys }, !file.now.text.includes(key)) : this.firstChange();
  }
}

/** `pairs` are the two policies in each mode. The old one says what its programs do, so that a change cannot vouch for itself. */
export function compareSides(
  analysis: PolicyAnalysis,
  sides: Sides,
  pairs: readonly PolicyPair[],
): PlacedComparison {
  const comparison = analysis.compareInModes(pairs);
  const { programs } = sides.old.policy;
  const setting = { ...settingOf(sides.now.policy), programs };
  const hasNewAllow = comparison.looser.some(({ rule }) => rule?.list === "allow");
  const worstCases = hasNewAllow ? analysis.worstCasesOf({ ...sides.now.policy, programs }) : [];
  const place = (shift: Shift): PlacedShift => ({
    ...shift,
    at: sides.shift(shift),
    summary: summarise(classify(shift.call, setting)),
  });
  const weigh = (shift: PlacedShift): PlacedShift => ({
    ...shift,
    worstCase: worstCases.find(({ rule }) => shift.rule?.list === "allow" && rule.text === shift.rule.text)
      ?.worstCase,
  });
  return {
    ...comparison,
    looser: comparison.looser.map(place).map(weigh),
    stricter: comparison.stricter.map(place),
  };
}
