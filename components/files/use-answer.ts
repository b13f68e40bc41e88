import { useCallback } from "react";
import type { Attempt } from "@/lib/store/attempt";
import { ask } from "@/lib/store/files/connection";
import { useStored } from "@/lib/store/use-stored";
import type { Api } from "@/lib/workspace/protocol";

/** Asks the server, and again whenever the request or `version` changes. Absent until the first answer. */
export function useAnswer<Name extends keyof Api>(
  name: Name,
  request: Parameters<Api[Name]>[0],
  version?: unknown,
): Attempt<ReturnType<Api[Name]>> | undefined {
  const json = JSON.stringify(request);
  const read = useCallback(
    (): Promise<Attempt<ReturnType<Api[Name]>>> =>
      ask(name, JSON.parse(json)).then(
        (value) => ({ value }),
        ({ message }: Error) => ({ problem: message }),
      ),
    [name, json],
  );
  return useStored(read, version)?.value;
}
