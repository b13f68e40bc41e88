import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import type { Damage } from "@/lib/replay/read";
import type { Summary } from "@/lib/replay/summary";
import { count } from "@/lib/trace/sentence";
import { useReplay } from "./replay-state";

function DamageNotice({
  title,
  damage,
}: {
  readonly title: string;
  readonly damage: readonly Damage[];
}): ReactNode {
  if (damage.length === 0) return null;
  return (
    <Notice kind="warning">
      <details open={damage.length <= 3}>
        <summary>{title}</summary>
        <ul className="text-muted mt-1 text-[13px]">
          {damage.map(({ file, line, cause }, index) => (
            <li key={index}>
              <Code>{file}</Code>
              {line !== undefined && `, line ${line}`}: {cause}
            </li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}

/** What could not be read or judged. */
export function ReadingNotices({ summary }: { readonly summary: Summary }): ReactNode {
  const reading = useReplay((state) => state.reading);
  if (!reading) return null;
  const { damagedLines, damage, skippedFiles } = reading;
  return (
    <>
      <DamageNotice title={`Skipped ${count(skippedFiles.length, "file")}.`} damage={skippedFiles} />
      <DamageNotice
        title={`Skipped ${count(damagedLines, "damaged line")}, and read the rest.`}
        damage={damage}
      />
      {summary.tooLong > 0 && (
        <Notice kind="warning">Not judged: {count(summary.tooLong, "command")} past the size limit.</Notice>
      )}
      {summary.calls === 0 && (
        <Notice>No tool call or command is in {count(reading.files, "file")}. Drop others here.</Notice>
      )}
    </>
  );
}
