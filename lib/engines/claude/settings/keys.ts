import type { Node } from "jsonc-parser";
import { nodeAt } from "../../../policy/json-tree";
import { MODES } from "../context";
import { byName } from "../word-lists";
import { HOOKS, STRAY_HOOKS } from "./hook-keys";
import { ENABLED_PLUGINS, MARKETPLACE_LIST, NAMED_MARKETPLACES, PLUGIN_CONFIGS } from "./plugin-keys";
import { SANDBOX } from "./sandbox-keys";
import {
  all,
  ANYTHING,
  BOOLEAN,
  either,
  keyed,
  listOf,
  mapOf,
  number,
  NUMBER,
  object,
  OBJECT,
  oneOf,
  orNull,
  skipped,
  STRING,
  STRINGS,
  text,
  value,
  type Fault,
  type Shape,
} from "./shape";

const DISABLE = oneOf("disable");
const STRING_OR_STRINGS = either("a string or a list of strings", { string: ANYTHING, array: STRINGS });
const RUNS_COMMAND = { type: oneOf("command"), command: STRING };

function wholeFrom(least: number): Shape {
  return all(
    NUMBER,
    number(`a whole number, ${least} or more`, (given) => Number.isSafeInteger(given) && given >= least),
  );
}

/**
 * Every top-level key that Claude Code publishes, with the values that it was recorded to accept. That is often
 * more than its reference says, and the keys at the end do the file no harm whatever they hold.
 */
export const KEYS: ReadonlyMap<string, Shape> = byName({
  permissions: object({
    "deny ask allow": value("a list of rules", ({ type }) => type === "array"),
    additionalDirectories: STRINGS,
    defaultMode: text(`one of ${MODES.join(", ")}`, (mode) => [...MODES, "manual"].includes(mode)),
    "disableAutoMode disableBypassPermissionsMode": DISABLE,
    [`blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting
      webFetchAllowRulesSkipAsk`]: BOOLEAN,
    "blockReadsExemptPaths workingDirectoriesAsGiven workingDirectoriesExclude": skipped(STRINGS),
  }),
  autoMode: object({ "allow soft_deny hard_deny environment": STRINGS, classifyAllShell: BOOLEAN }),
  disableAutoMode: orNull(DISABLE),
  hooks: HOOKS,
  sandbox: SANDBOX,

  [`agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
    allowNestedModelAccessUnderForceLogin alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled autoMemoryEnabled
    autoScrollEnabled awaySummaryEnabled axScreenReader bashEditDiffEnabled disableAllHooks disableReplyCheck
    emojiCompletionEnabled fastMode forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy
    includeGitInstructions inputNeededNotifEnabled precomputeCompactionEnabled prefersReducedMotion
    promptSuggestionEnabled respectGitignore respondToBashCommands showClearContextOnPlanAccept showMessageTimestamps
    showThinkingSummaries showTurnDuration spinnerTipsEnabled switchModelsOnFlag syntaxHighlightingDisabled
    terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled verbose voiceEnabled
    wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled wslInheritsWindowsSettings`]: BOOLEAN,
  [`allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
    autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills disableClaudeAiConnectors
    disableCommandPluginSources disableRemoteControl disableSideloadFlags disableSkillShellExecution
    disableWindowsBashCommandSplit disableWorkflows enableAllProjectMcpServers enableArtifact enableWorkflows
    enforceAvailableModels fastModePerSessionOptIn fileCheckpointingEnabled isolatePeerMachines remoteControlAtStartup
    skipAutoPermissionPrompt skipDangerousModePermissionPrompt skipWebFetchPreflight skipWorkflowUsageWarning
    syncClaudeAiPlugins syncClaudeAiSkills useAutoModeDuringPlan`]: orNull(BOOLEAN),
  [`$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh awsCredentialExport
    claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion model otelHeadersHelper
    outputStyle plansDirectory pluginTrustMessage processWrapper proxyAuthHelper prUrlTemplate requiredMaximumVersion
    requiredMinimumVersion timeFormat timeZone`]: STRING,
  [`allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars
    pluginSuggestionMarketplaces`]: STRINGS,
  "disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID": STRING_OR_STRINGS,

  "cleanupPeriodDays skillListingMaxDescChars": wholeFrom(1),
  desktopSessionCleanupPeriodDays: wholeFrom(0),
  feedbackSurveyRate: number("a number from 0 to 1", (rate) => rate >= 0 && rate <= 1),
  skillListingBudgetFraction: number("a number above 0, and at most 1", (part) => part > 0 && part <= 1),

  autoUpdatesChannel: oneOf("latest stable rc"),
  daemonColdStart: oneOf("transient ask"),
  defaultShell: oneOf("bash powershell"),
  defaultView: oneOf("chat transcript"),
  disableDeepLinkRegistration: orNull(either('the string "disable"', { boolean: ANYTHING, string: DISABLE })),
  feedbackDrafts: orNull(oneOf("notify quiet off")),
  "managedSourcesBehavior parentSettingsBehavior": oneOf("first-wins merge"),
  tui: oneOf("default fullscreen"),
  workflowSizeGuideline: oneOf("unrestricted small medium large"),

  allowedChannelPlugins: listOf(object({ "marketplace plugin": STRING }, "marketplace plugin")),
  // The message asks for an object, since older releases drop the file for true or false.
  attribution: either("an object", {
    boolean: ANYTHING,
    object: object({ "commit pr": STRING, sessionUrl: BOOLEAN }),
  }),
  env: OBJECT,
  fileSuggestion: object(RUNS_COMMAND, "type command"),
  modelOverrides: mapOf(STRING),
  remote: object({ defaultEnvironmentId: STRING }),
  skillOverrides: mapOf(oneOf("on name-only user-invocable-only off")),
  spinnerVerbs: object({ mode: oneOf("append replace"), verbs: STRINGS }, "mode verbs"),
  sshConfigs: listOf(
    object(
      {
        "id name sshHost sshIdentityFile startDirectory": STRING,
        sshPort: number("a whole number", Number.isSafeInteger),
      },
      "id name sshHost",
    ),
  ),
  statusLine: object({ ...RUNS_COMMAND, padding: NUMBER, hideVimModeIndicator: BOOLEAN }, "type command"),
  voice: object({ "enabled autoSubmit": BOOLEAN, mode: oneOf("hold tap") }),
  worktree: object({ "symlinkDirectories sparsePaths": STRINGS, baseRef: oneOf("fresh head") }),

  enabledPlugins: ENABLED_PLUGINS,
  pluginConfigs: PLUGIN_CONFIGS,
  "additionalMarketplaces extraKnownMarketplaces": NAMED_MARKETPLACES,
  "allowedMarketplaces blockedMarketplaces strictKnownMarketplaces": MARKETPLACE_LIST,

  "allowedMcpServers deniedMcpServers": skipped(listOf(OBJECT)),
  [`allowedProviders appendPlugins askUserQuestionTimeout attributionProjectPolicy autoCompactWindow
    availableModelsMatch bashOutputMaxChars browserExternalPageTools crossSessionInbound deniedModels
    desktopMcpServersListScope dialogExpiry disableBrowserExternalNavigation disableDesktopLocalSessions
    disableMobileSimulatorTools disableRemotePreviewScripts editorMode effortLevel feedbackSurveyState
    footerLinksRegexes forceLoginGatewayUrl forceLoginMethod gatewayInternalNetworks inferenceIdpOidc
    keybindingFlavor lockedEffortLevel managedMcpServers maxEffortLevel maxProseWidth modelPicker modelPricing
    modelSettings pluginRedirects policyHelper preferredNotifChannel prependPlugins promptCacheTtl spellcheck
    spinnerTipsOverride sshHostAllowlist sshHostCommands strictPluginOnlyCustomization subagentPromptCacheTtl
    subagentStatusLine taskOutputMaxChars teammateMode theme ultracode viewMode vimInsertModeRemaps`]:
    ANYTHING,
});

/** Second names, which are not read when the first is there. */
const FIRST_NAMES = byName({
  additionalMarketplaces: "extraKnownMarketplaces",
  allowedMarketplaces: "strictKnownMarketplaces",
});

const SETTINGS = keyed((key, root) => {
  const first = FIRST_NAMES.get(key);
  const isOverruled = first !== undefined && (nodeAt(root, [first])?.type ?? "null") !== "null";
  return isOverruled ? undefined : KEYS.get(key);
});

/** What is wrong with the values of a settings object, in the order of its text. */
export function faultsIn(root: Node | undefined): Fault[] {
  if (root?.type !== "object") return [];
  const faults = [...SETTINGS(root, ""), ...STRAY_HOOKS(root, "")];
  const dropping = new Set(faults.flatMap(({ path, skips }) => (skips ? [] : path)));
  return faults
    .filter(({ path, skips }) => !skips || !dropping.has(path))
    .sort((one, other) => one.node.offset - other.node.offset);
}
