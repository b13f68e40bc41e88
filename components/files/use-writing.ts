import { useState } from "react";

interface Writing {
  readonly isWriting: boolean;
  /** Why the last write failed. */
  readonly failure?: string;
  run(write: () => Promise<void>): void;
}

export function useWriting(): Writing {
  const [state, setState] = useState<Omit<Writing, "run">>({ isWriting: false });
  function run(write: () => Promise<void>): void {
    setState({ isWriting: true });
    write().then(
      () => setState({ isWriting: false }),
      ({ message }: Error) => setState({ isWriting: false, failure: message }),
    );
  }
  return { ...state, run };
}
