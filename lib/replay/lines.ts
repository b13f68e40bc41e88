/** A longer line is skipped unread. Real ones, with images inside, reach a few megabytes. */
export const MAX_LINE_LENGTH = 50_000_000;

export interface NumberedLine {
  /** `undefined` for a line past the limit. */
  readonly text: string | undefined;
  readonly number: number;
  /** The file ends here, without a line break. */
  readonly isUnfinished: boolean;
}

/** Calls `onLine` for each line of a stream of UTF-8, holding no more than one line and one chunk. */
export async function forEachLine(
  chunks: AsyncIterable<Uint8Array>,
  onLine: (line: NumberedLine) => void,
): Promise<void> {
  const decoder = new TextDecoder();
  let held: string | undefined = "";
  let number = 0;
  const hold = (piece: string): void => {
    held = held === undefined || held.length + piece.length > MAX_LINE_LENGTH ? undefined : held + piece;
  };
  const release = (isUnfinished: boolean): void => {
    onLine({ text: held?.endsWith("\r") ? held.slice(0, -1) : held, number: ++number, isUnfinished });
    held = "";
  };
  for await (const chunk of chunks) {
    const [first = "", ...others] = decoder.decode(chunk, { stream: true }).split("\n");
    hold(first);
    for (const piece of others) {
      release(false);
      hold(piece);
    }
  }
  hold(decoder.decode());
  if (held !== "") release(true);
}
