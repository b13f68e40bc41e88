import { isRisky } from "../effects/effect";
import type { LoadedPolicy } from "../engines/load";
import { describeEdit, sourceOf, type Edit } from "../policy/edit";
import { quoteWord } from "../shell/bash/quote";
import { describeCall } from "../trace/call";
import { InputError } from "../trace/input-error";
import { visible } from "../trace/visible";
import { ANSWERS, SESSION_RULES_NOTE, type Prompt } from "../workspace/prompt";
import { readFlags } from "./arguments";
import { checkCall, checkedToJson, type Checked } from "./checked";
import { EXIT } from "./exit-codes";
import { findPrompt, NoPromptError } from "./find-prompt";
import { noteOtherRelease } from "./other-release";
import { oneLine, paint, print, printError, printJson } from "./output";
import { causeLines, noteLines, section } from "./print-trace";
import { SETTINGS_FLAGS, SETTINGS_FLAGS_HELP, type Flags } from "./settings-flags";
import { FILE_FOR_A_PROMPT, fixable, solve } from "./solve";

export const help = `Explain the latest call that prompted in this project, and how to stop it safely.

Usage: whyask why [--json] [SETTINGS]

  --json  print the fields of check --json, and "prompt" and "fix"

The call comes from Claude Code's transcripts, and is judged by today's settings in the mode and
directory that it had. Nothing is changed. It exits 1 when no call has prompted.

${SETTINGS_FLAGS_HELP}`;

interface Fix {
  /** Why there is none. */
  readonly whyNone?: string;
  readonly edits?: readonly string[];
  readonly cautions?: readonly string[];
  readonly command?: string;
}

function editLine(edit: Edit): string {
  const { isAdded, text, note } = describeEdit(edit);
  return `${isAdded ? "+" : "-"} ${text} (${[note, `${sourceOf(edit)} settings`].filter(Boolean).join(", in the ")})`;
}

function commandFor({ id }: Prompt, flags: Flags): string {
  const given = Object.entries(flags).flatMap(([name, value]) =>
    typeof value === "string" ? [`--${name}`, value] : `--${name}`,
  );
  return ["whyask", "fix", "--write", "--call", id, ...given].map(quoteWord).join(" ");
}

async function fixFor(prompt: Prompt, policy: LoadedPolicy, flags: Flags): Promise<Fix> {
  try {
    const solved = await solve(fixable(policy), {
      requirements: [{ call: prompt.call, expect: "allow" }],
      sources: [FILE_FOR_A_PROMPT, "any"],
    });
    const command = commandFor(prompt, flags);
    if (solved.refusal !== undefined)
      return {
        whyNone: solved.refusal + (solved.isTooRisky ? ` To take it even so: ${command} --accept-risk` : ""),
      };
    const cautions = [...solved.cautions, ...solved.sideEffects];
    return { edits: solved.edits.map(editLine), cautions, command };
  } catch (error) {
    if (error instanceof InputError) return { whyNone: error.message };
    throw error;
  }
}

function promptLines({ time, call, context, answer }: Prompt): string[] {
  const when = time === 0 ? [] : [new Date(time).toLocaleString("sv-SE")];
  const about = [...when, `in ${oneLine(context.movedTo ?? context.cwd)}`, ANSWERS[answer]];
  return [
    `${paint("bold", "The latest prompt")} ${paint("dim", `(${about.join(", ")})`)}`,
    visible(describeCall(call)).replace(/^/gm, "  │ "),
    "",
  ];
}

function fixLines({ trace, summary }: Checked, fix: Fix | undefined): string[] {
  if (!fix)
    return [
      "",
      `Today's settings do not prompt for it. They may have changed since, or a hook or a change of mode that the transcript does not show caused the prompt.`,
    ];
  if (fix.whyNone !== undefined) return section("No safe fix", [oneLine(fix.whyNone)]);
  const isRiskyCall = summary.whole.effects.some(isRisky) || summary.whole.effects.includes("unknown");
  return [
    ...section(
      isRiskyCall
        ? `To let ${trace.parts.length > 1 ? "all of this" : "it"} run unasked, if you trust it`
        : "The fix",
      [
        ...(fix.edits ?? []).map(oneLine),
        ...(fix.cautions ?? []).map((caution) => paint("dim", oneLine(caution))),
      ],
    ),
    ...section("To review and apply it", [oneLine(fix.command ?? "")]),
  ];
}

export async function run(args: string[]): Promise<number> {
  const { json, ...flags } = readFlags(args, { ...SETTINGS_FLAGS, json: { type: "boolean" } }).values;
  const found = await findPrompt(flags).catch((error: unknown) => {
    if (!(error instanceof NoPromptError)) throw error;
    printError(error.message);
  });
  if (!found) return EXIT.failed;
  const { prompt, policy } = found;
  noteOtherRelease(prompt.release);
  const { trace, ...rest } = await checkCall(policy, prompt.call);
  const notes = prompt.hasSessionRules
    ? [...trace.notes, { kind: "unseen", text: SESSION_RULES_NOTE } as const]
    : trace.notes;
  const checked = { ...rest, trace: { ...trace, notes } };
  const fix = checked.trace.outcome.decision === "ask" ? await fixFor(prompt, policy, flags) : undefined;
  const { id, time, answer, context } = prompt;
  const about = {
    id,
    time: new Date(time).toISOString(),
    answer,
    project: context.cwd,
    cwd: context.movedTo ?? context.cwd,
  };
  if (json) await printJson({ ...checkedToJson(checked), prompt: about, fix });
  else
    await print(
      [
        ...promptLines(prompt),
        ...causeLines(checked),
        ...noteLines(checked.trace),
        ...fixLines(checked, fix),
      ].join("\n"),
    );
  return EXIT.ok;
}
