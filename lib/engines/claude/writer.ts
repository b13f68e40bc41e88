import type { Writer } from "../engine";
import { applyClaudeEdits } from "./editing/apply-edits";
import { CLAUDE_EXPORT } from "./formats/export";
import { CLAUDE_LINK } from "./formats/link";
import type { ClaudePolicy } from "./policy";

export const claudeWriter: Writer<ClaudePolicy> = {
  id: "claude",
  applyEdits: applyClaudeEdits,
  link: CLAUDE_LINK,
  settingsExport: CLAUDE_EXPORT,
};
