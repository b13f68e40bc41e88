import { useDeferredValue } from "react";

/** False until the component is on screen, so that code which can wait is fetched after the first verdict. */
export function useIsPainted(): boolean {
  return useDeferredValue(true, false);
}
