// A review in each output format.
import { groupShifts, headlineOf } from "../../analysis/compare/summary";
import { explainWorstCase } from "../../effects/worst-case";
import { describeCall } from "../../trace/call";
import { count, plainText, type Sentence } from "../../trace/sentence";
import { remarkOfFailure } from "../failed-test";
import { remarkOfResult, resultToJson } from "../guarantees";
import type { Printer } from "../results/printer";
import type { Location, Remark, Report } from "../results/report";
import { verdictOf } from "../verdict";
import type { PlacedShift, Review } from "./review";

const SHOWN_PER_REASON = 4;
const SHOWN_DOUBTS = 10;

function firstFew(lines: readonly Sentence[], most: number): Sentence[] {
  return [...lines.slice(0, most), ...(lines.length > most ? [[`and ${lines.length - most} more`]] : [])];
}

function describeShift({ call, before, after, summary }: PlacedShift): Sentence {
  return [
    `${before} → ${after}: `,
    { code: describeCall(call) },
    ` (${summary.effects.join(", ")}: ${summary.does})`,
  ];
}

function remarksOfShifts(all: readonly PlacedShift[], id: "looser" | "stricter"): Remark[] {
  // Two projects can have the same reason.
  return [...new Set(all.map(({ at }) => at.path))]
    .flatMap((path) => groupShifts(all.filter(({ at }) => at.path === path)))
    .flatMap(({ reason, shifts }): Remark[] => {
      const ranked = shifts.toSorted(
        (one, other) => Number(other.summary.isRisky) - Number(one.summary.isRisky),
      );
      const [first] = ranked;
      if (!first) return [];
      const { at, worstCase } = first;
      const outcome = shifts.some(({ after }) => after === "allow")
        ? "so more runs unasked"
        : `which is ${id}`;
      const details = [
        ...firstFew(ranked.map(describeShift), SHOWN_PER_REASON),
        ...(worstCase?.isRisky
          ? [[`${explainWorstCase(worstCase)} For one: `, { code: describeCall(worstCase.call) }]]
          : []),
      ];
      return [
        {
          id,
          severity: id === "looser" ? "error" : "info",
          at,
          message: [...reason, `, ${outcome}.`],
          details,
        },
      ];
    });
}

function headlineOfReview(review: Review): Sentence {
  const { looser, opened, brokenTests, brokenFiles, noticed } = review;
  const tally = ({ length }: readonly unknown[], noun: string, one: string, many = one): string[] =>
    length > 0 ? [`${count(length, noun)} ${length === 1 ? one : many}.`] : [];
  const failures = [
    ...tally(opened, "guarantee", "got weaker"),
    ...tally(brokenTests, "test", "broke"),
    ...tally(brokenFiles, "file", "cannot be used"),
  ];
  // "Proved" must not lead a report that fails.
  const verdict = looser.length > 0 || failures.length === 0 ? [headlineOf(review)] : [];
  return [[...verdict, ...failures, ...tally(noticed, "change", "needs a look", "need a look")].join(" ")];
}

export function reportOfReview(review: Review, requiresProof = false): Report {
  const { looser, stricter, opened, brokenTests, brokenFiles, noticed, doubts, proved, scope, at } = review;
  const notProved = (place: Location): Remark => ({
    id: "not-proved",
    severity: requiresProof ? "error" : "info",
    at: place,
    message: ["Something could be looser, and whyask cannot tell."],
    details: firstFew(doubts, SHOWN_DOUBTS),
  });
  return {
    command: "diff",
    headline: headlineOfReview(review),
    remarks: [
      ...brokenFiles.map((broken): Remark => ({ ...broken, severity: "error" })),
      ...remarksOfShifts(looser, "looser"),
      ...opened.map((result) => remarkOfResult(result, result.at, "error")),
      ...brokenTests.map((result) => remarkOfFailure(result, result.at)),
      ...noticed.map(({ topic, message, details, at }): Remark => ({
        id: topic === "checks" ? "check-weakened" : "setting-changed",
        severity: "warning",
        message,
        details,
        at,
      })),
      ...(at && !proved && (looser.length === 0 || requiresProof) ? [notProved(at)] : []),
      ...remarksOfShifts(stricter, "stricter"),
    ],
    notes: proved && looser.length === 0 && scope.length > 0 ? [scope] : [],
  };
}

export function reviewToJson(review: Review, { fieldsOf }: Printer): object {
  const shiftToJson = ({ call, before, after, reason, mode, summary, rule, at }: PlacedShift): object => ({
    command: describeCall(call),
    before,
    after,
    reason: plainText(reason),
    mode,
    call,
    rule: rule?.text,
    effects: summary.effects,
    does: summary.does,
    ...fieldsOf(at),
  });
  return {
    looser: review.looser.map(shiftToJson),
    stricter: review.stricter.map(shiftToJson),
    proved: review.proved,
    doubts: review.doubts.map(plainText),
    scope: plainText(review.scope),
    guarantees: review.opened.map((result) => ({
      ...resultToJson(result),
      mode: result.mode,
      ...fieldsOf(result.at),
    })),
    tests: review.brokenTests.map(({ test, trace, error, at }) => ({
      ...test,
      ...(trace && verdictOf(trace)),
      error,
      ...fieldsOf(at),
    })),
    broken: review.brokenFiles.map(({ id, message, at }) => ({
      code: id,
      message: plainText(message),
      ...fieldsOf(at),
    })),
    changes: review.noticed.map(({ topic, key, message, details = [], at }) => ({
      topic,
      key,
      message: [message, ...details].map(plainText).join(" "),
      ...fieldsOf(at),
    })),
  };
}
