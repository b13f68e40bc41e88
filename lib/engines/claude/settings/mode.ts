import type { Note } from "../../../trace/trace";
import type { ClaudeContext, Mode } from "../context";
import type { SettingsFile } from "./settings";

export interface ModeInForce {
  readonly mode: Mode;
  /** What chose it, in words: "user settings", "the terminal's default". */
  readonly origin: string;
  /** Auto mode's classifier has the last word: in auto mode, and in plan mode while auto is available. */
  readonly usesClassifier: boolean;
  /** Each mode that was asked for and silently not granted. */
  readonly notes: readonly Note[];
}

/** A repository may not choose the modes that skip prompts. */
export function maySetMode({ source }: Pick<SettingsFile, "source">, mode: Mode): boolean {
  return (mode !== "auto" && mode !== "bypassPermissions") || (source !== "project" && source !== "local");
}

function whyUnavailable(
  mode: Mode,
  files: readonly SettingsFile[],
  context: ClaudeContext,
): string | undefined {
  if (mode === "auto") {
    const file = files.find(({ switches }) => switches.disableAuto);
    if (file) return `${file.source} settings have \`disableAutoMode\``;
    return context.autoCircuitBroken ? "its circuit breaker has tripped" : undefined;
  }
  const file = mode === "bypassPermissions" && files.find(({ switches }) => switches.disableBypass);
  return file ? `${file.source} settings have \`disableBypassPermissionsMode\`` : undefined;
}

/** The mode that a session starts in. `files` are the loaded ones, from the highest precedence down. */
export function resolveMode(files: readonly SettingsFile[], context: ClaudeContext): ModeInForce {
  const notes: Note[] = [];
  const say = (text: string): void => void notes.push({ kind: "mode", text });
  const start = (mode: Mode, origin: string): ModeInForce => {
    const plansWithAuto = files.every(
      ({ source, switches }) => source === "project" || switches.useAutoDuringPlan !== false,
    );
    const hasAuto = whyUnavailable("auto", files, context) === undefined;
    return {
      mode,
      origin,
      usesClassifier: mode === "auto" || (mode === "plan" && hasAuto && plansWithAuto),
      notes,
    };
  };

  const requested: { mode: Mode; origin: string }[] = context.mode
    ? [{ mode: context.mode, origin: "your choice" }]
    : [];
  for (const file of files) {
    const { defaultMode: mode, source } = file;
    // Of the files of one source, only the highest that names a mode is heard.
    if (!mode || files.find((other) => other.source === source && other.defaultMode) !== file) continue;
    if (maySetMode(file, mode)) {
      requested.push({ mode, origin: `${source} settings` });
      break;
    }
    if (!context.mode)
      say(
        `The ${source} settings ask for \`${mode}\` mode, which only managed, flag and user settings may set. Claude Code ignores this without a word.`,
      );
    if (mode === "bypassPermissions") {
      requested.push({ mode: "default", origin: `${source} settings, downgraded` });
      break;
    }
  }
  const isTerminal = context.session === "terminal";
  if (isTerminal && requested.length === 0) requested.push({ mode: "auto", origin: "a terminal's default" });

  for (const { mode, origin } of requested) {
    const reason = whyUnavailable(mode, files, context);
    if (reason === undefined) return start(mode, origin);
    say(`\`${mode}\` mode is unavailable, because ${reason}.`);
    if (mode === "auto") break;
  }
  return start(
    "default",
    requested.length > 0 ? `the fallback for ${requested[0]?.mode}` : "a headless run's default",
  );
}

/** The mode that the settings would start such a session in, were none chosen. */
export function ownMode(
  { files, context }: { readonly files: readonly SettingsFile[]; readonly context: ClaudeContext },
  session: ClaudeContext["session"],
): Mode {
  const loaded = files.filter(({ status }) => status === "loaded");
  return resolveMode(loaded, { ...context, mode: undefined, session }).mode;
}
