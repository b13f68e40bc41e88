import { dequal } from "dequal/lite";
import type { Analyser } from "../../../analysis/analyser";
import type { Outline, PastCall, Plan, PlanItem, Planner, PlannerFor, Route } from "../../../analysis/plan";
import type { Call } from "../../../trace/call";
import { once, remembered } from "../../../trace/remembered";
import type { Trace } from "../../../trace/trace";
import type { ClaudePolicy } from "../policy";
import { familiesOf } from "./families";
import { habitsIn } from "./habits";
import { candidatesFor, isOftenRefused, learn, type Learned, type Tools } from "./learn";
import { neighboursOf } from "./neighbours";
import { asks, judgeAll, withItems, type Judged, type Targets } from "./past";
import { pruningOf, type Pruning } from "./prune";
import { autoRoute, isInPlace, keepingAskTests, sandboxRoute, type RouteParts } from "./routes";
import { SandboxAsks } from "./sandbox-asks";
import { blankFor, Vetting } from "./vetting";
import { CommandWishes } from "./wishes";
import { withheldItems } from "./withheld";

/** What the planners for the parts of one history have in common. */
interface Shared {
  readonly targets: Targets;
  readonly tools: Tools;
  readonly sandboxAsks: () => SandboxAsks;
  /** Under the settings as they are. */
  readonly traces: Map<Call, Trace>;
}

class ClaudePlanner implements Planner {
  readonly #targets: Targets;
  readonly #calls: readonly PastCall[];
  readonly #tools: Tools;
  readonly #shared: Shared;
  readonly #outlines = new Map<Route, Outline>();
  readonly #plans = new Map<Route, Plan>();

  readonly #judged = once((): Judged[] => {
    const { traces } = this.#shared;
    const unjudged = this.#calls.filter(({ call }) => !traces.has(call));
    for (const { past, trace } of judgeAll(this.#targets, unjudged)) traces.set(past.call, trace);
    return this.#calls.flatMap((past) => {
      const trace = traces.get(past.call);
      return trace ? { past, trace } : [];
    });
  });
  readonly #learned = once((): Learned =>
    learn(this.#targets, this.#judged(), this.#tools, (choices, tuned) =>
      neighboursOf(choices, tuned, this.#tools),
    ),
  );
  readonly #families = once((): PlanItem[] => familiesOf(this.#learned().choices));
  readonly #pruning = once((): Pruning =>
    pruningOf(this.#targets, this.#judged(), this.#families(), this.#tools),
  );
  readonly #narrowings = once((): PlanItem[] => this.#pruning().narrowings());

  constructor(calls: readonly PastCall[], shared: Shared) {
    this.#targets = shared.targets;
    this.#calls = calls;
    this.#tools = shared.tools;
    this.#shared = shared;
  }

  outline(route: Route): Outline {
    return remembered(this.#outlines, route, () => {
      const parts = this.#partsOf(route);
      if (parts.whyNot) return { route, ...parts };
      const others = [...this.#families(), ...this.#pruning().removals];
      const items = keepingAskTests(this.#targets, parts.items, others);
      return { route, ...parts, items: items.filter((item) => !isInPlace(item, this.#targets)) };
    });
  }

  plan(route: Route): Plan {
    return remembered(this.#plans, route, () => {
      const outline = this.outline(route);
      if (outline.whyNot) return { ...outline, habits: [] };
      const left = route === "rules" ? this.#learned().left : this.#leftBy(outline);
      const withheld = withheldItems(left, this.#learned().refused, this.#targets);
      const items = [...outline.items, ...this.#narrowings(), ...withheld];
      return { ...outline, items, habits: habitsIn(left, this.#targets) };
    });
  }

  bestRules(most: number): ReturnType<Planner["bestRules"]> {
    return candidatesFor(this.#judged().filter(asks), this.#targets, this.#tools, most).flatMap(
      ({ grant, candidate: { kind, stem }, spots: [spot], saves }) => {
        const [program = ""] = kind === "command" ? stem.split(" ") : [];
        return spot && !isOftenRefused(saves) ? { ...grant, source: spot.source, program } : [];
      },
    );
  }

  /** A route can take a rule's approval away, so each prompt is judged again. */
  #leftBy({ route, items }: Outline): Judged[] {
    const tuned = withItems(
      this.#targets,
      items.filter(({ isTicked }) => isTicked),
    );
    const prompts = this.#judged().flatMap((judged) => (asks(judged) ? judged.past : []));
    return judgeAll(tuned, prompts, route === "auto" ? route : undefined).filter(asks);
  }

  #partsOf(route: Route): RouteParts {
    if (route === "sandbox") return sandboxRoute(this.#targets, this.#judged(), this.#shared.sandboxAsks());
    return route === "auto" ? autoRoute(this.#targets) : { price: [], items: [] };
  }
}

/** What depends on no rule and no history. It is kept, since the page plans again after each edit. */
let last: { blank: ClaudePolicy; tools: Tools; sandboxAsks: () => SandboxAsks } | undefined;

export function claudePlanner(analyser: Analyser, targets: Targets): PlannerFor {
  const blank = blankFor(targets);
  if (!last || !dequal(last.blank, blank))
    last = {
      blank,
      tools: { vetting: new Vetting(analyser, blank), commands: new CommandWishes() },
      sandboxAsks: once(() => new SandboxAsks(analyser, blank)),
    };
  const shared = { ...last, targets, traces: new Map() };
  return (calls) => new ClaudePlanner(calls, shared);
}
