// What each route adds to the rules.
import { dequal } from "dequal/lite";
import type { FileEdit, PastCall, Plan, PlanItem } from "../../../analysis/plan";
import { SECRET_FILES, SETTINGS_FILES } from "../../../effects/sensitive";
import { adding } from "../../../policy/edit";
import { expandTemplate, quoteTemplate } from "../../../policy/template";
import { isWithin } from "../../../shell/paths";
import { subjectOf } from "../../../trace/call";
import { count } from "../../../trace/sentence";
import { spellRule } from "../builder/spell";
import { settingEdit } from "../editing/apply-edits";
import { compiledFor } from "../read-policy";
import { HOST, LOOPBACK } from "../sandbox/forecast";
import { isShell } from "../suggest/rules";
import { isOnDrive } from "../windows-paths";
import { folderWish } from "./folders";
import { asks, hasTests, newlyFailing, partsOfCall, withItems, type Judged, type Targets } from "./past";
import { distinctSpots, spotIn, type Spot } from "./placement";
import type { SandboxAsks } from "./sandbox-asks";
import { isHarmlessCall } from "./wishes";

export type RouteParts = Pick<Plan, "whyNot" | "price" | "items">;

/** These need a socket, a login or another user, which the sandbox keeps from them. */
const NEEDS_THE_MACHINE =
  "docker docker-compose podman kubectl ssh scp sudo open osascript watchman systemctl launchctl".split(" ");

/** A program that has to read its own login. */
const READERS_OF: Readonly<Record<string, RegExp>> = {
  "~/.ssh/**": /^(git|ssh|scp|rsync)$/,
  "~/.git-credentials": /^git$/,
  "~/.config/gh/**": /^(gh|git)$/,
  "~/.aws/**": /^(aws|terraform|cdk|sam)$/,
  "~/.kube/**": /^(kubectl|helm)$/,
  "~/.docker/config.json": /^docker/,
  "~/.npmrc": /^(npm|npx|pnpm|yarn|bunx?)$/,
};

function setting(
  id: string,
  title: string,
  lines: readonly string[],
  edits: readonly FileEdit[],
  more?: Partial<PlanItem>,
): PlanItem[] {
  const item = {
    id,
    kind: "setting",
    title,
    asks: [],
    effects: [],
    prompts: 0,
    isTicked: true,
    edits,
  } as const;
  return lines.length + (more?.asks?.length ?? 0) === 0
    ? []
    : [{ ...item, lines: lines.map(quoteTemplate), ...more }];
}

function listed(spots: readonly Spot[], key: string, values: readonly string[]): FileEdit[] {
  return spots.flatMap(({ file, source }) =>
    values.map((value) => ({ file, edit: settingEdit("add-to", source, key, value) })),
  );
}

interface Needs {
  readonly programs: Set<string>;
  readonly hosts: Set<string>;
  /** By target, the folders outside it that its commands write to. */
  readonly folders: Map<string, Set<number>>;
}

/** An address, or a path that may lead out of the project. */
const NAMES_A_PLACE = /[:~$]|\.\.|(^|[\s=<>"'])\//;

/** Most calls run already, name no place, and begin as a harmless one did before. Those can tell nothing new. */
function worthALook(judged: readonly Judged[], targets: Targets): PastCall[] {
  const harmless = new Set<string>();
  return judged.flatMap((one) => {
    const { past, trace } = one;
    if (past.call.tool !== "Bash") return [];
    if (asks(one) || past.isRefused || NAMES_A_PLACE.test(subjectOf(past.call))) return past;
    const beginnings = trace.parts.map(({ seenAs }) => seenAs.split(" ", 2)).join();
    if (harmless.has(beginnings)) return [];
    if (isHarmlessCall(targets, past)) harmless.add(beginnings);
    return past;
  });
}

/** Hosts and folders are learned only from calls that are harmless and were not refused. */
function needsOf(calls: readonly PastCall[], targets: Targets): Needs {
  const needs: Needs = { programs: new Set(), hosts: new Set(), folders: new Map() };
  for (const past of calls) {
    const parts = partsOfCall(targets, past);
    const runs = parts.flatMap(({ runs }) => runs);
    for (const { run } of runs) needs.programs.add(run.program);
    if (past.isRefused || !isHarmlessCall(targets, past)) continue;
    for (const { run, reading, actions } of runs) {
      const isOnline =
        reading?.program.downloads || actions.some(({ effects }) => effects.includes("fetches"));
      const hosts =
        run.program === "gh"
          ? ["api.github.com"]
          : isOnline
            ? run.args.flatMap(({ value }) => HOST.exec(value)?.[1] ?? [])
            : [];
      for (const host of hosts) if (!LOOPBACK.test(host)) needs.hosts.add(host.toLowerCase());
    }
    for (const { access, path, isKnown } of parts.flatMap(({ touches }) => touches)) {
      const folder =
        access === "edit" &&
        isKnown &&
        !isWithin(path, past.context.cwd) &&
        folderWish("Read", path, past).at(-1);
      if (folder && folder.isPersonal)
        needs.folders.set(folder.stem, new Set(needs.folders.get(folder.stem)).add(past.target));
    }
  }
  return needs;
}

export function sandboxRoute(targets: Targets, judged: readonly Judged[], guards: SandboxAsks): RouteParts {
  const spots = distinctSpots(targets.flatMap((target) => spotIn(target, ["user", "local", "project"])));
  if (spots.length === 0) return { whyNot: "No file here may hold rules.", price: [], items: [] };
  const calls = worthALook(judged, targets);
  const { programs, hosts, folders } = needsOf(calls, targets);
  const templates = guards.templatesFor(
    programs,
    calls.flatMap((past) => (guards.concern.isMet(partsOfCall(targets, past)) ? past.call : [])),
  );
  const excluded = NEEDS_THE_MACHINE.filter((program) => programs.has(program));
  const hidden = SECRET_FILES.flatMap(([, pattern]) => {
    const isNeeded = [...programs].some((program) => READERS_OF[pattern]?.test(program));
    return pattern.startsWith("~/") && !isNeeded ? pattern.replace(/\/\*\*$/, "") : [];
  });
  const switches = spots.flatMap(({ file, source }): FileEdit[] => [
    ...["enabled", "autoAllowBashIfSandboxed"].map((key) => ({
      file,
      edit: settingEdit("set", source, `sandbox.${key}`, true),
    })),
    ...templates.map((template): FileEdit => ({
      file,
      edit: { kind: "add", source, list: "ask", template },
    })),
    // No ask rule sees a redirect.
    ...SETTINGS_FILES.map(([, pattern]) => ({
      file,
      edit: adding(source, "deny", spellRule("Edit", pattern)),
    })),
  ]);
  const writable = [...folders].flatMap(([folder, users]) =>
    listed(
      distinctSpots(targets.flatMap((target, index) => (users.has(index) ? spotIn(target, ["local"]) : []))),
      "sandbox.filesystem.allowWrite",
      [folder],
    ),
  );
  const isOnWindows = judged.some(
    ({ past: { context } }) => /^[A-Za-z]:/.test(context.cwd) || isOnDrive(context.cwd),
  );
  return {
    price: [
      `Scripts and unknown programs run unasked, confined to the project and to what the sandbox allows. The plan adds ${count(hosts.size, "host")}${folders.size > 0 ? ` and ${count(folders.size, "folder")}` : ""} to that. A script can still wreck the project's files, and send them to an allowed host.`,
      `${count(new Set(templates.flatMap(expandTemplate)).size, "ask rule")} keep the prompt for the usual ways to destroy, publish or reveal secrets. An unusual spelling can get past them. The agent may no longer edit its own settings.`,
      "Any other host, such as a package registry, asks once. Those prompts are not counted here.",
      ...(isOnWindows ? ["Native Windows has no sandbox, so calls made there are counted without it."] : []),
    ],
    items: [
      // The asks are part of this item, so that the sandbox cannot be turned on without them.
      ...setting("sandbox", "Run commands in the sandbox, and ask for what is risky", [], switches, {
        asks: templates,
      }),
      ...setting(
        "sandbox-hosts",
        "Let them reach the hosts that they use",
        [...hosts],
        listed(spots, "sandbox.network.allowedDomains", [...hosts]),
      ),
      ...setting(
        "sandbox-folders",
        "Let them write to the folders that they use",
        [...folders.keys()],
        writable,
      ),
      ...setting(
        "sandbox-logins",
        "Keep them from logins that they do not use",
        hidden,
        listed(spots, "sandbox.filesystem.denyRead", hidden),
      ),
      ...setting(
        "sandbox-excluded",
        "Run outside it what cannot work inside",
        excluded,
        listed(
          spots,
          "sandbox.excludedCommands",
          excluded.map((program) => `${program} *`),
        ),
        {
          note: "These are judged by your rules, as they are now.",
        },
      ),
    ],
  };
}

/** Only the user file may turn auto mode on. */
export function autoRoute(targets: Targets): RouteParts {
  const spots = distinctSpots(targets.flatMap((target) => spotIn(target, ["user"])));
  const whyNot = targets.some(({ policy }) => compiledFor(policy).switches.disableAuto)
    ? "Your settings turn auto mode off."
    : spots.length === 0 && "Only the user settings can turn auto mode on.";
  if (whyNot) return { whyNot, price: [], items: [] };
  const edits = spots.map(({ file, source }) => ({
    file,
    edit: settingEdit("set", source, "permissions.defaultMode", "auto"),
  }));
  return {
    price: [
      "A model decides whatever no rule does, pushes and deletions too. whyask cannot tell what it will say. Your ask rules still prompt.",
    ],
    items: setting("auto", "Start sessions in auto mode", ["defaultMode: auto"], edits),
  };
}

/** A route lets everything run that no rule stops. So a command that a test expects to ask gets a rule for that. */
export function keepingAskTests(
  targets: Targets,
  [main, ...settings]: readonly PlanItem[],
  others: readonly PlanItem[],
): PlanItem[] {
  if (!main || !hasTests(targets)) return [...(main ? [main] : []), ...settings, ...others];
  const tuned = withItems(
    targets,
    [main, ...settings, ...others].filter(({ isTicked }) => isTicked),
  );
  const edits = tuned.flatMap((target, index) =>
    newlyFailing(targets[index]?.policy ?? target.policy, target.policy).flatMap(
      ({ test: { call, expect } }) =>
        spotIn(target, expect === "ask" && isShell(call.tool) ? ["project", "local", "user"] : []).map(
          ({ file, source }) => ({
            file,
            edit: adding(source, "ask", spellRule(call.tool, subjectOf(call))),
          }),
        ),
    ),
  );
  const added = edits.flatMap(({ edit }) => (edit.kind === "add" ? edit.template : []));
  return [
    { ...main, asks: [...main.asks, ...added], edits: [...main.edits, ...edits] },
    ...settings,
    ...others,
  ];
}

/** Whether the settings have all of a route's item already. */
export function isInPlace({ kind, edits }: PlanItem, targets: Targets): boolean {
  const changesNothing = (some: readonly FileEdit[]): boolean =>
    withItems(targets, [{ edits: some }]).every(({ policy }, at) =>
      dequal(policy.settings, targets[at]?.policy.settings),
    );
  // The first edit mostly tells, and the sandbox has many.
  return kind === "setting" && changesNothing(edits.slice(0, 1)) && changesNothing(edits);
}
