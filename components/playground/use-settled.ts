import { startTransition, useEffect, useState } from "react";

const PAUSE_MS = 150;

/** The value as it was at the last pause in typing, for work that should not compete with a keystroke. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => startTransition(() => setSettled(value)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
