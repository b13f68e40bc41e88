import { Wrench } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { nameOf } from "@/lib/engines/claude/settings/all-files";
import { repairSettings } from "@/lib/engines/claude/settings/repair";
import type { SettingsFile } from "@/lib/engines/claude/settings/settings";
import { visible } from "@/lib/trace/visible";

const MOST_SHOWN = 4;

const CONSEQUENCES: Record<SettingsFile["status"], (name: string) => string> = {
  loaded: (name) => `Claude Code would skip part of the ${name}.`,
  dropped: (name) => `Claude Code would ignore all of the ${name}, deny rules included.`,
  fatal: (name) => `Claude Code would refuse to start with these ${name}.`,
};

interface SettingsProblemsProps {
  /** Without its text, no repair is offered. */
  readonly text?: string;
  readonly file: SettingsFile;
  readonly onRepair?: (repaired: string) => void;
  /** Further ways to deal with it. */
  readonly children?: ReactNode;
}

export function SettingsProblems({ text, file, onRepair, children }: SettingsProblemsProps): ReactNode {
  const { status, problems } = file;
  const repaired = useMemo(
    () => (status === "loaded" || !text ? undefined : repairSettings(text)),
    [status, text],
  );
  if (problems.length === 0) return null;
  return (
    <Notice
      kind={status === "loaded" ? "info" : "warning"}
      actions={
        <>
          {children}
          {repaired !== undefined && onRepair && (
            <Button small variant="primary" icon={Wrench} onClick={() => onRepair(repaired)}>
              Repair
            </Button>
          )}
        </>
      }
    >
      <strong className="font-semibold wrap-anywhere">{CONSEQUENCES[status](nameOf(file))}</strong>
      <ul className="text-[13px]">
        {problems.slice(0, MOST_SHOWN).map(({ line, column, message }, index) => (
          <li key={index} className="line-clamp-3">
            <span className="text-muted">
              Line {line}, column {column}:
            </span>{" "}
            {visible(message)}
          </li>
        ))}
        {problems.length > MOST_SHOWN && (
          <li className="text-muted">and {problems.length - MOST_SHOWN} more</li>
        )}
      </ul>
    </Notice>
  );
}

export function UncheckedKeys({ file: { uncheckedKeys } }: { readonly file: SettingsFile }): ReactNode {
  if (uncheckedKeys.length === 0) return null;
  return (
    <p className="text-muted line-clamp-4 text-xs wrap-anywhere">
      Keys that are not in Claude Code’s reference are kept but not checked. If it knows one, a wrong value
      there can make it ignore the file: {visible(uncheckedKeys.join(", "))}.
    </p>
  );
}
