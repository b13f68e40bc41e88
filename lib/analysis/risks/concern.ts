import type { PartActions } from "../../effects/bash-parts";
import { isRiskyAction, type Action } from "../../effects/effect";
import type { Use } from "../../effects/program";
import type { Setting } from "../../effects/run-actions";
import { SECRET_FILES, SETTINGS_FILES } from "../../effects/sensitive";
import { stockCalls } from "../../effects/spell";
import { bashCall, callOf, type Call } from "../../trace/call";
import { callsTouching } from "./file-calls";
import { offencesIn, type Offence } from "./guards";
import { USUAL_PROBES, type Probes } from "./through";

/** Something that must not happen: a guarantee's subject, or any risk at all. */
export interface Concern {
  isMet(parts: readonly PartActions[]): boolean;
  /** Why, in a form that rules can be written for. */
  offences(parts: readonly PartActions[]): Offence[];
  /** The stock spellings. */
  calls(): readonly Call[];
  /** The catalogue's entry that a stock spelling was written for. */
  readonly useOf?: (call: Call) => Use | undefined;
  readonly probes: Probes;
  /** Its probes stand for too many commands for a rule to name each, so a wrapper is stopped whole. */
  readonly isWide?: boolean;
}

let stock: ReturnType<typeof stockCalls> | undefined;

export function stockSpellings(): NonNullable<typeof stock> {
  return (stock ??= stockCalls());
}

let usesOfStock: ReadonlyMap<Call, Use> | undefined;

export function stockUseOf(call: Call): Use | undefined {
  return (usesOfStock ??= new Map(stockSpellings().map((one) => [one.call, one.use]))).get(call);
}

type Files = typeof SECRET_FILES;

function filesFor(
  isMatch: (action: Action) => boolean,
): (readonly [access: "read" | "edit", files: Files])[] {
  return [
    ...(isMatch({ effects: ["secrets"], does: "" }) ? [["read", SECRET_FILES] as const] : []),
    ...(isMatch({ effects: ["permissions"], does: "" }) ? [["edit", SETTINGS_FILES] as const] : []),
  ];
}

/** Calls that show a secret file, or change a settings file, as far as that passes the test. */
export function sensitiveFileCalls(
  setting: Setting,
  isMatch: (action: Action) => boolean = isRiskyAction,
): Call[] {
  return filesFor(isMatch).flatMap(([access, files]) =>
    files.flatMap(([example]) => callsTouching(access, example, setting)),
  );
}

/** The concern for every action that passes the test. */
export function concernFor(
  isMatch: (action: Action) => boolean,
  setting: Setting,
  probes = USUAL_PROBES,
): Concern {
  const own = Object.entries(setting.programs ?? {}).flatMap(([name, effects]) =>
    isMatch({ effects, does: "" })
      ? name.startsWith("mcp__")
        ? callOf(name.replaceAll("*", "example"), "")
        : bashCall(name.replaceAll("*", "example"))
      : [],
  );
  return {
    isMet: (parts) => parts.some(({ actions }) => actions.some(isMatch)),
    offences: (parts) => [
      ...offencesIn(parts, isMatch),
      ...filesFor(isMatch).flatMap(([access, files]) =>
        parts.some(({ touches }) => touches.some((touch) => touch.access === access))
          ? files.map(([, pattern]) => ({ access, pattern }))
          : [],
      ),
    ],
    calls: () => [
      ...own,
      ...sensitiveFileCalls(setting, isMatch),
      ...stockSpellings().flatMap(({ call, use }) => (isMatch(use) ? call : [])),
    ],
    useOf: stockUseOf,
    probes,
    isWide: true,
  };
}
