import * as z from "zod/mini";
import { NOT_A_SCENARIO, scenarioCallSchema } from "../../policy/scenario";
import { validate } from "../../policy/validate";
import { DEFAULT_CONTEXT, MODES, SOURCES, type ClaudeContext, type SettingsTexts } from "./context";

/** One line of `whyask batch`, and of the recorder's input. */
export const scenarioSchema = z.object({
  /** An object, or a string that holds the file's exact text. */
  settings: z.optional(
    z.partialRecord(z.enum(SOURCES), z.union([z.string(), z.record(z.string(), z.unknown())])),
  ),
  mode: z.optional(z.enum([...MODES, "manual"])),
  hookDecision: z.optional(z.enum(["allow", "ask", "deny"])),
  promptHookDecision: z.optional(z.enum(["allow", "deny"])),
  trusted: z.optional(z.boolean()),
  calls: z.array(scenarioCallSchema),
});
export type Scenario = z.infer<typeof scenarioSchema>;

/** The settings and context of a scenario, which is headless like the recordings. */
export function setUpScenario(scenario: Scenario): { settings: SettingsTexts; context: ClaudeContext } {
  const texts = Object.entries(scenario.settings ?? {}).map(([source, file]) => [
    source,
    typeof file === "string" ? file : JSON.stringify(file, null, 2),
  ]);
  const context: ClaudeContext = {
    ...DEFAULT_CONTEXT,
    session: "headless",
    mode: scenario.mode === "manual" ? "default" : scenario.mode,
    untrusted: scenario.trusted === false,
    preToolUse: scenario.hookDecision,
    permissionRequest: scenario.promptHookDecision,
  };
  return { settings: Object.fromEntries(texts) as SettingsTexts, context };
}

/** Checks a line of `whyask batch`, with any further fields that another engine takes, and sets it up. */
export function readScenario<Shape extends z.core.$ZodShape>(
  line: unknown,
  further: Shape,
): { readonly fields: z.infer<z.ZodMiniObject<Shape>>; readonly setUp: ReturnType<typeof setUpScenario> } {
  const scenario = validate(scenarioSchema, line, NOT_A_SCENARIO);
  return { fields: validate(z.object(further), line, NOT_A_SCENARIO), setUp: setUpScenario(scenario) };
}
