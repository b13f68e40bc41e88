import { loadPowerShell } from "#powershell";
import { readScenario } from "#scenario";
import type { Engine } from "../engine";
import { MODELLED_RELEASE, MODES } from "./context";
import { CLAUDE_EXAMPLE } from "./example";
import { fromFileFields, sections, toFileFields } from "./formats/policy-file";
import { claudePolicySchema, newClaudePolicy, type ClaudePolicy } from "./policy";
import { claudeDecider, compiledFor } from "./read-policy";

export const claudeEngine: Engine<ClaudePolicy> = {
  id: "claude",
  name: "Claude Code",
  noun: "Claude Code policy",
  release: MODELLED_RELEASE,
  modes: MODES,
  schema: claudePolicySchema,
  compiler: { compile: claudeDecider },
  example: CLAUDE_EXAMPLE,

  create: newClaudePolicy,
  fromScenario: (line) => ({
    ...newClaudePolicy(),
    ...readScenario(line, {}).setUp,
  }),
  rules: (policy) => compiledFor(policy).rules.map(({ ref, entry }) => ({ ...ref, index: entry.index })),
  modeInForce: (policy) => compiledFor(policy).mode,
  inContext(policy, given) {
    const { context } = policy;
    const { home = context.home, cwd = context.cwd, session = context.session, movedTo } = given;
    const mode = MODES.find((known) => known === given.mode) ?? context.mode;
    return {
      ...policy,
      context: { ...context, home, cwd, session, ...(mode && { mode }), ...(movedTo && { movedTo }) },
    };
  },
  notes: (policy) => compiledFor(policy).notes,

  toFileFields,
  fromFileFields,
  sections,

  writesTranscripts: true,
  hasPlanner: true,
  loadTool: (tool) => (tool === "PowerShell" ? loadPowerShell() : undefined),
  loadAdvisor: () => import("./advice/advise"),
  // Analysis and replay judge calls of every tool.
  loadAnalysis: async () =>
    (await Promise.all([import("./analysis/analysis"), loadPowerShell()]))[0].claudeAnalysis,
};
