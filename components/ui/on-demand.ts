import { lazy, type ComponentType } from "react";

/** A component whose code is fetched when it is first shown. Put it inside a `PanelBoundary`. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return lazy(async () => ({ default: await load() }));
}
