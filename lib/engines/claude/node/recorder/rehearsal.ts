// Puts a person's policy and calls into the jail's terms. Whatever could start a program or holds a secret stays out.
import { subjectFieldOf, subjectOf, type Call } from "../../../../trace/call";
import { additionalDirectoriesIn } from "../../compile";
import { DEFAULT_CONTEXT, type ClaudeContext } from "../../context";
import { withOnlyDecisiveKeys } from "../../formats/link";
import { newClaudePolicy, type ClaudePolicy } from "../../policy";
import { compiledFor, settingsFilesOf } from "../../read-policy";
import { ownMode } from "../../settings/mode";
import { canRecordPowerShell } from "./jail";
import { HOME, MANAGED_FILE, PROJECT } from "./layout";
import type { Scenario } from "./recording";

/** What each tool needs besides its subject. None of it is the person's. */
const FILLERS: Readonly<Record<string, object>> = {
  Bash: {},
  PowerShell: {},
  Read: {},
  Write: { content: "x" },
  // With nothing to replace, an edit makes the file, and need not read it first.
  Edit: { old_string: "", new_string: "x" },
  WebFetch: { prompt: "x" },
  WebSearch: {},
};
const MCP_TOOL = /^mcp__[\w-]+?__[\w-]+$/;
/** The jail cannot make a folder in these. */
const FIXED_FOLDER = /^\/(usr|bin|lib|lib64|proc|dev|opt)(\/|$)/;
const CALLS_PER_SCENARIO = 25;

/** The same text as it would read if the project and the home were the jail's. */
export function movedIntoJail(text: string, { cwd, home }: Pick<ClaudeContext, "cwd" | "home">): string {
  const moves = new Map([[home, HOME]]);
  if (cwd.startsWith(`${home}/`)) moves.set(`~${cwd.slice(home.length)}`, `~${PROJECT.slice(HOME.length)}`);
  moves.set(cwd, PROJECT).delete("/");
  const folders = [...moves.keys()].sort((one, other) => other.length - one.length);
  const escaped = folders.map((folder) => folder.replace(/[^\w/]/g, "\\$&"));
  const wholeFolder = new RegExp(String.raw`(?<![\w.~-])(${escaped.join("|")})(?![\w.-])`, "g");
  return folders.length === 0 ? text : text.replace(wholeFolder, (folder) => moves.get(folder) ?? folder);
}

/** The call as it is proposed, or nothing for a tool that the recorder cannot ask about. */
export function proposable(call: Call, place: Pick<ClaudeContext, "cwd" | "home">): Call | undefined {
  const { tool, input } = call;
  if (MCP_TOOL.test(tool)) return { tool, input: {} };
  const field = subjectFieldOf(tool);
  if (!Object.hasOwn(FILLERS, tool) || !field || (tool === "PowerShell" && !canRecordPowerShell()))
    return undefined;
  const leavesSandbox = input.dangerouslyDisableSandbox === true && { dangerouslyDisableSandbox: true };
  return {
    tool,
    input: { [field]: movedIntoJail(subjectOf(call), place), ...FILLERS[tool], ...leavesSandbox },
  };
}

/**
 * The policy as the jail will have it, so that whyask and the program are asked the same question. It is a run
 * without a terminal, in the mode that was chosen or else the one that the files set.
 */
export function policyInJail(policy: ClaudePolicy): ClaudePolicy {
  const { context } = policy;
  const { settings, moreSettings = [] } = withOnlyDecisiveKeys(policy);
  const { preToolUse, permissionRequest, machine, untrusted } = context;
  const dropIns = moreSettings.filter(({ source }) => source === "managed");
  return {
    ...newClaudePolicy(policy.name),
    settings: Object.fromEntries(
      Object.entries(settings).map(([source, text]) => [source, movedIntoJail(text, context)]),
    ),
    moreSettings: dropIns.map(({ source, text }, index) => ({
      source,
      // The last name counts most, and the list begins with that one.
      path: MANAGED_FILE.replace(/json$/, `d/${String(dropIns.length - index).padStart(4, "0")}.json`),
      text: movedIntoJail(text, context),
    })),
    context: {
      ...DEFAULT_CONTEXT,
      session: "headless",
      mode: context.mode ?? ownMode(compiledFor(policy), "headless"),
      // That this folder is not trusted yet says nothing about the policy.
      untrusted: untrusted && !machine,
      preToolUse,
      permissionRequest,
    },
  };
}

/** A file tool that is allowed does act, on the jail's own files. One that may hit a settings file goes alone. */
function mayChangeSettings(call: Call): boolean {
  return ["Edit", "Write"].includes(call.tool) && /claude|\.git|\.mcp/i.test(subjectOf(call));
}

/** `policy` comes from `policyInJail`, and the calls from `proposable`. */
export function scenariosFor(policy: ClaudePolicy, calls: readonly Call[]): Scenario[] {
  const { settings, moreSettings = [], context } = policy;
  const together = calls.filter((call) => !mayChangeSettings(call));
  const batches = [
    ...Array.from({ length: Math.ceil(together.length / CALLS_PER_SCENARIO) }, (_, index) =>
      together.slice(index * CALLS_PER_SCENARIO, (index + 1) * CALLS_PER_SCENARIO),
    ),
    ...calls.filter(mayChangeSettings).map((call) => [call]),
  ];
  const layout = {
    files: Object.fromEntries(moreSettings.map(({ path, text }) => [path, text])),
    folders: additionalDirectoriesIn(settingsFilesOf(policy), context).filter(
      (folder) => !FIXED_FOLDER.test(folder),
    ),
  };
  return batches.map((batch) => ({
    settings,
    layout,
    mode: context.mode,
    trusted: !context.untrusted,
    hookDecision: context.preToolUse,
    promptHookDecision: context.permissionRequest,
    checksGuard: true,
    calls: batch,
  }));
}
