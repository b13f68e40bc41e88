import { dequal } from "dequal/lite";
import type { Analyser } from "../../../analysis/analyser";
import type { PastCall, Plan, PlanItem, Planner, PlannerFor, Route } from "../../../analysis/plan";
import { remembered } from "../../../trace/remembered";
import type { ClaudePolicy } from "../policy";
import { familiesOf } from "./families";
import { habitsIn } from "./habits";
import { candidatesFor, isOftenRefused, learn, type Learned, type Tools } from "./learn";
import { neighboursOf } from "./neighbours";
import { asks, judgeAll, withItems, type Judged, type Targets } from "./past";
import { pruneItems } from "./prune";
import { autoRoute, keepingAskTests, sandboxRoute, type RouteParts } from "./routes";
import { SandboxAsks } from "./sandbox-asks";
import { blankFor, Vetting } from "./vetting";
import { CommandWishes } from "./wishes";
import { withheldItems } from "./withheld";

function once<Value>(work: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= work());
}

class ClaudePlanner implements Planner {
  readonly #targets: Targets;
  readonly #calls: readonly PastCall[];
  readonly #tools: Tools;
  readonly #sandboxAsks: () => SandboxAsks;
  readonly #routes = new Map<Route, RouteParts>();

  readonly #judged = once((): Judged[] => judgeAll(this.#targets, this.#calls));
  readonly #learned = once((): Learned =>
    learn(this.#targets, this.#judged(), this.#tools, (choices, tuned) =>
      neighboursOf(choices, tuned, this.#tools),
    ),
  );
  readonly #families = once((): PlanItem[] => familiesOf(this.#learned().choices));
  readonly #pruned = once((): PlanItem[] =>
    pruneItems(this.#targets, this.#judged(), this.#families(), this.#tools),
  );

  constructor(targets: Targets, calls: readonly PastCall[], tools: Tools, sandboxAsks: () => SandboxAsks) {
    this.#targets = targets;
    this.#calls = calls;
    this.#tools = tools;
    this.#sandboxAsks = sandboxAsks;
  }

  items(route: Route): PlanItem[] {
    const { whyNot, items } = this.#partsOf(route);
    return whyNot ? [] : keepingAskTests(this.#targets, items, [...this.#families(), ...this.#pruned()]);
  }

  plan(route: Route): Plan {
    const { whyNot, price } = this.#partsOf(route);
    if (whyNot) return { route, whyNot, price, items: [], habits: [] };
    const items = this.items(route);
    const tuned = withItems(
      this.#targets,
      items.filter(({ isTicked }) => isTicked),
    );
    const prompts = this.#judged().flatMap((judged) => (asks(judged) ? judged.past : []));
    const left = judgeAll(tuned, prompts, route === "auto" ? "auto" : undefined).filter(asks);
    const withheld = withheldItems(left, this.#learned().refused, this.#targets);
    return { route, price, items: [...items, ...withheld], habits: habitsIn(left, this.#targets) };
  }

  bestRules(most: number): ReturnType<Planner["bestRules"]> {
    return candidatesFor(this.#judged().filter(asks), this.#targets, this.#tools, most).flatMap(
      ({ grant, candidate: { kind, stem }, spots: [spot], saves }) => {
        const [program = ""] = kind === "command" ? stem.split(" ") : [];
        return spot && !isOftenRefused(saves) ? { ...grant, source: spot.source, program } : [];
      },
    );
  }

  #partsOf(route: Route): RouteParts {
    return remembered(this.#routes, route, () => {
      if (route === "sandbox") return sandboxRoute(this.#targets, this.#calls, this.#sandboxAsks());
      return route === "auto" ? autoRoute(this.#targets) : { price: [], items: [] };
    });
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
  const { tools, sandboxAsks } = last;
  return (calls) => new ClaudePlanner(targets, calls, tools, sandboxAsks);
}
