import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { LINK_PREFIX } from "@/lib/formats/link-prefix";

/**
 * A link that is pasted into an open tab makes a history entry that Next.js knows nothing of, so Back to it would
 * not change the screen. This tells Next.js of the entry whenever the browser arrives at it.
 */
export function usePastedLinks(): void {
  const router = useRouter();
  useEffect(() => {
    const adopt = ({ state }: PopStateEvent): void => {
      if (!state && location.hash.startsWith(LINK_PREFIX)) router.replace(location.href, { scroll: false });
    };
    addEventListener("popstate", adopt);
    return () => removeEventListener("popstate", adopt);
  }, [router]);
}
