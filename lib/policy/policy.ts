import type { ClaudeContext, SettingsTexts, Source } from "../engines/claude/context";
import type { Exception } from "../engines/claude/exceptions";
import type { HarnessConfig } from "../engines/harness/config";
import type { Place } from "../shell/paths";
import type { Call } from "../trace/call";
import type { Decision } from "../trace/decision";
import type { RuleList } from "../trace/trace";

export interface PolicyTest {
  readonly call: Call;
  readonly expect: Decision;
  readonly note?: string;
}

/** One template that stands for many rules. The rules themselves are in the settings text, like any other. */
export interface Family {
  readonly source: Source;
  readonly list: RuleList;
  readonly template: string;
}

export interface ClaudePolicy {
  readonly kind: "claude";
  readonly name: string;
  readonly context: ClaudeContext;
  readonly settings: SettingsTexts;
  readonly families: readonly Family[];
  readonly exceptions: readonly Exception[];
  readonly tests: readonly PolicyTest[];
}

export interface HarnessPolicy {
  readonly kind: "harness";
  readonly name: string;
  readonly context: Place;
  readonly harness: HarnessConfig;
  readonly tests: readonly PolicyTest[];
}

export type Policy = ClaudePolicy | HarnessPolicy;
