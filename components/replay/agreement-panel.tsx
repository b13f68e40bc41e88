import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { FileButton } from "@/components/ui/file-button";
import { Panel } from "@/components/ui/panel";
import { MODELLED_RELEASE } from "@/lib/engines/claude";
import type { Agreement } from "@/lib/replay/agreement";
import type { Trial } from "@/lib/replay/trial";
import { count } from "@/lib/trace/sentence";
import { CallRows } from "./call-rows";
import { setChangedAt, useReplay } from "./replay-state";

/** As a `datetime-local` field wants it: local time, to the second. */
function fieldTime(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

function ChangeTimeForm(): ReactNode {
  const [time, setTime] = useState(useReplay((state) => state.changedAt) ?? "");
  function takeTimeOf([file]: File[]): void {
    if (!file) return;
    setTime(fieldTime(file.lastModified));
    setChangedAt(fieldTime(file.lastModified));
  }
  return (
    <form className="flex flex-wrap items-end gap-2" action={() => setChangedAt(time)}>
      <TextField
        type="datetime-local"
        step={1}
        label="The settings last changed at"
        value={time}
        onChange={(event) => setTime(event.target.value)}
      />
      <Button type="submit">Leave out earlier calls</Button>
      <FileButton variant="ghost" onFiles={takeTimeOf}>
        Take the time from the settings file
      </FileButton>
    </form>
  );
}

export function AgreementPanel({
  agreement,
  trial,
}: {
  readonly agreement: Agreement;
  readonly trial: Trial;
}): ReactNode {
  const { compared, differences, beforeChange, duringReload } = agreement;
  return (
    <Panel title="Against the real decisions" flush>
      <div className="flex flex-col gap-3 px-4 pb-4">
        <p>
          {compared > 0 && (
            <>
              <strong className="font-semibold">
                We agree with {(compared - differences.calls).toLocaleString("en")} of{" "}
                {count(compared, "recorded decision")}
              </strong>
              , before your edits. We model release {MODELLED_RELEASE}.{" "}
            </>
          )}
          {beforeChange > 0 &&
            `Left out: ${count(beforeChange, "call")} made before the settings changed, under other rules. `}
          {duringReload > 0 &&
            `Left out: ${count(duringReload, "call")} made just after the change, which may have hit the reload.`}
        </p>
        <ChangeTimeForm />
      </div>
      <CallRows label="Differences from the real decisions" selection={differences} trial={trial} />
    </Panel>
  );
}
