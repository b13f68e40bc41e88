import type { Comparison, Shift } from "../../analysis/compare/compare";
import type { GuaranteeResult } from "../../analysis/guarantees/audit";
import type { Summary } from "../../effects/classify";
import type { WorstCase } from "../../effects/worst-case";
import type { TestResult } from "../../policy/run-tests";
import { plainText, type Sentence } from "../../trace/sentence";
import type { Location } from "../results/report";

export interface PlacedShift extends Shift {
  readonly at: Location;
  /** What its call does. */
  readonly summary: Summary;
  /** The worst that runs through the new rule behind it. */
  readonly worstCase?: WorstCase;
}

export interface PlacedComparison extends Comparison {
  readonly looser: readonly PlacedShift[];
  readonly stricter: readonly PlacedShift[];
}

export type Topic = "hooks" | "env" | "mcp" | "sandbox" | "mode" | "checks" | "other";

/** A change besides the rules, which a person has to look at. */
export interface Noticed {
  readonly topic: Topic;
  /** A key of the file, or the whole file. */
  readonly key: string;
  readonly message: Sentence;
  readonly details?: readonly Sentence[];
  readonly at: Location;
}

/** A file that has changed, and cannot be used as it is now. */
export interface BrokenFile {
  readonly id: "file-dropped" | "unreadable";
  readonly message: Sentence;
  readonly at: Location;
}

/** What a change does to the settings of one folder, or of several. */
export interface Review extends PlacedComparison {
  readonly opened: readonly (GuaranteeResult & { readonly at: Location; readonly mode: string })[];
  readonly brokenTests: readonly (TestResult & { readonly at: Location })[];
  readonly brokenFiles: readonly BrokenFile[];
  readonly noticed: readonly Noticed[];
  /** Where the doubts are shown: the first line that changed. */
  readonly at?: Location;
}

export const NO_CHANGE: Review = {
  looser: [],
  stricter: [],
  proved: true,
  doubts: [],
  scope: [],
  opened: [],
  brokenTests: [],
  brokenFiles: [],
  noticed: [],
};

export function combine(reviews: readonly Review[]): Review {
  // The longest leaves out the most.
  const [scope = []] = reviews
    .map((review) => review.scope)
    .sort((one, other) => plainText(other).length - plainText(one).length);
  return {
    looser: reviews.flatMap(({ looser }) => looser),
    stricter: reviews.flatMap(({ stricter }) => stricter),
    proved: reviews.every(({ proved }) => proved),
    doubts: reviews.flatMap(({ doubts }) => doubts),
    scope,
    opened: reviews.flatMap(({ opened }) => opened),
    brokenTests: reviews.flatMap(({ brokenTests }) => brokenTests),
    brokenFiles: reviews.flatMap(({ brokenFiles }) => brokenFiles),
    noticed: reviews.flatMap(({ noticed }) => noticed),
    at: reviews.find(({ proved }) => !proved)?.at,
  };
}

export function hasFailed({ looser, opened, brokenTests, brokenFiles }: Review): boolean {
  return looser.length + opened.length + brokenTests.length + brokenFiles.length > 0;
}
