import { getNodeValue, type Node } from "jsonc-parser";
import { nodeAt, parseWithFaults, placesIn, type TextPlace } from "../../../policy/json-tree";
import { HOOK, HOOK_EVENTS, hooksIn } from "./hook-keys";

export interface PlacedText extends TextPlace {
  readonly text: string;
}

export interface LoadedHook {
  readonly event: string;
  readonly matcher?: PlacedText;
  /** The rule under `if`. */
  readonly condition?: PlacedText;
  readonly command?: PlacedText;
  /** With these, the command is one program's name, and no shell reads it. */
  readonly args?: readonly string[];
  readonly isPowerShell: boolean;
}

/** The hooks of a settings file that Claude Code does not skip, with the places that a finding points at. */
export function loadedHooks(settings: string): LoadedHook[] {
  const placeOf = placesIn(settings);
  const textAt = (object: Node, key: string): PlacedText | undefined => {
    const node = nodeAt(object, [key]);
    return node?.type === "string" ? { text: node.value, ...placeOf(node) } : undefined;
  };
  return hooksIn(parseWithFaults(settings).root)
    .filter(({ event, hook }) => HOOK_EVENTS.has(event) && HOOK(hook, "").length === 0)
    .map(({ event, group, hook }) => {
      const isCommand = textAt(hook, "type")?.text === "command";
      const args = isCommand ? nodeAt(hook, ["args"]) : undefined;
      return {
        event,
        matcher: textAt(group, "matcher"),
        condition: textAt(hook, "if"),
        command: isCommand ? textAt(hook, "command") : undefined,
        args: args && getNodeValue(args),
        isPowerShell: textAt(hook, "shell")?.text === "powershell",
      };
    });
}
