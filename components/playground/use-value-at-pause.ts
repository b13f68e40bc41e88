import { startTransition, useEffect, useState } from "react";

const PAUSE_MS = 150;

/** The value as it was at the last pause in typing, for work that should not compete with a keystroke. */
export function useValueAtPause<Value>(value: Value): Value {
  const [atPause, setAtPause] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => startTransition(() => setAtPause(value)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return atPause;
}
