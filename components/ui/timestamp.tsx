import type { ReactNode } from "react";

const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Timestamp({ time }: { readonly time: number }): ReactNode {
  return <time dateTime={new Date(time).toISOString()}>{FORMAT.format(time)}</time>;
}
