import { subjectOf, type Call } from "../../trace/call";
import type { Match } from "../../trace/trace";
import { because, reworded, type StageOutcome } from "./causes";
import type { CompiledClaude } from "./compiled";
import { configFolderOf } from "./context";
import { LAST_STAGES } from "./last-stages";
import { MOST_LINKS } from "./links";
import { isBlocked } from "./outside-block";
import { isOwnFile, whyProtected } from "./protected-paths";
import type { Results } from "./results";
import { matchOf } from "./rules/call-rules";
import { isInWorkingDirectories, rulesForPath, spellingOutside, type Access } from "./rules/path-rules";
import { builtInStage, recordRules, ruleStage, type CallFacts, type Stage } from "./stages";
import { READING_TOOLS } from "./tools";
import { hasWindowsTrick, resolveAnyPath } from "./windows-paths";

/** A call of a tool that reads or edits one path. */
export interface FileFacts extends CallFacts {
  readonly access: Access;
  readonly path: string;
  readonly isInside: boolean;
  /** One of the files that Claude Code keeps for itself. */
  readonly isOwn: boolean;
}

function matchPathRules(compiled: CompiledClaude, call: Call, access: Access, path: string): Match[] {
  // An Edit allow that wins lets the file be read too, and a Read deny stops all edits but a notebook's.
  const others = rulesForPath(compiled, access === "Read" ? "Edit" : "Read", path);
  const isEditable = others.every(({ ref, inactive }) => ref.list === "allow" || inactive !== undefined);
  const crossing = others.filter(({ ref }) =>
    access === "Read"
      ? ref.list === "allow" && isEditable
      : ref.list === "deny" && call.tool !== "NotebookEdit",
  );
  return [...rulesForPath(compiled, access, path), ...crossing].map((rule) => matchOf(rule, rule.ref.list));
}

export function fileFactsOf(compiled: CompiledClaude, call: Call, callMatches: readonly Match[]): FileFacts {
  const access = READING_TOOLS.has(call.tool) ? "Read" : "Edit";
  const path = resolveAnyPath(subjectOf(call).trim(), compiled.context);
  return {
    compiled,
    call,
    matches: [...callMatches, ...matchPathRules(compiled, call, access, path)],
    parts: [],
    onlyReads: () => access === "Read",
    access,
    path,
    isInside: isInWorkingDirectories(compiled, path),
    isOwn: isOwnFile(path, access, compiled.context),
  };
}

const BLOCKED_INSIDE =
  "The block outside the working directories covers {} too: it takes in settings files, and folders that only the project adds.";

function findDenials(facts: FileFacts, results: Results): void {
  const { compiled, access, path, isInside } = facts;
  recordRules("deny", facts, results);
  if (isBlocked(compiled, access, path))
    results.addForPart(
      0,
      isInside ? reworded("blocked-outside", path, BLOCKED_INSIDE) : because("blocked-outside"),
    );
  if (access === "Edit" && path === `${configFolderOf(compiled.context)}/.credentials.json`)
    results.addForPart(0, because("sign-in-file"));
  if (
    compiled.links.spellingsOf(path).length > MOST_LINKS ||
    (access === "Edit" && compiled.links.isLink(path))
  )
    results.addForPart(0, because("refused-link", path));
}

function findProtected({ compiled, access, path, isOwn }: FileFacts, results: Results): void {
  if (access === "Read" && path.startsWith("/net/")) results.addForPart(0, because("network-path", path));
  if (access === "Read" && hasWindowsTrick(path)) results.addForPart(0, because("windows-name", path));
  const protection = access === "Edit" && !isOwn && whyProtected(compiled, "protected-file", path);
  if (protection) results.addForPart(0, protection);
}

function builtInApproval({
  compiled: { mode },
  access,
  isInside,
  isOwn,
}: FileFacts): StageOutcome | undefined {
  if (access === "Read" && isInside) return because("inside-read");
  if (isOwn) return because("own-files");
  const acceptsEdits = mode.mode === "acceptEdits" || mode.mode === "auto";
  return isInside && acceptsEdits ? because("accepts-edits") : undefined;
}

function whyUnapproved({ compiled, access, path }: FileFacts): StageOutcome {
  const outside = spellingOutside(compiled, path);
  if (outside === undefined) return because("changes-files", path);
  return because(access === "Edit" && outside !== path ? "link-leaves" : "outside-file", outside);
}

/** The order of checks for a file tool. */
export const FILE_STAGES: readonly Stage<FileFacts>[] = [
  { id: "deny", label: "Deny rules", look: findDenials },
  ruleStage("ask", "Ask rules"),
  { id: "protected", label: "Protected paths", look: findProtected },
  {
    id: "plan",
    label: "Edits in plan mode",
    isUsed: ({ mode }) => mode.mode === "plan",
    look({ access, isOwn }, results) {
      if (access === "Edit" && !isOwn) results.addForPart(0, because("plan-edit"));
    },
  },
  ruleStage("allow", "Allow rules"),
  builtInStage(builtInApproval),
  {
    id: "otherwise",
    label: "Otherwise, ask",
    look(facts, results) {
      if (results.lacksApproval(0)) results.addForPart(0, whyUnapproved(facts));
    },
  },
  ...LAST_STAGES,
];
