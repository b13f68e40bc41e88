/** The literal pieces around a pattern's wildcards. One piece means no wildcard. */
export type Segments = readonly string[];

/**
 * Where each segment lies in `text`, if the pattern covers all of it.
 * The leftmost place for a segment is always a right one, so nothing is tried twice.
 */
export function locateSegments(segments: Segments, text: string): number[] | undefined {
  const first = segments[0] ?? "";
  if (segments.length === 1) return first === text ? [0] : undefined;
  const last = segments[segments.length - 1] ?? "";
  const lastAt = text.length - last.length;
  if (lastAt < first.length || !text.startsWith(first) || !text.endsWith(last)) return undefined;
  const places = [0];
  let from = first.length;
  for (let index = 1; index < segments.length - 1; index++) {
    const segment = segments[index] ?? "";
    const at = text.indexOf(segment, from);
    from = at + segment.length;
    if (at < 0 || from > lastAt) return undefined;
    places.push(at);
  }
  places.push(lastAt);
  return places;
}

/** Whether `glob`, in which `*` is any text, covers all of `text`. */
export function matchesGlob(glob: string, text: string): boolean {
  return locateSegments(glob.split("*"), text) !== undefined;
}
