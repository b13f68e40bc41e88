import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Screen } from "@/components/ui/screen";

export default function NotFoundPage(): ReactNode {
  return (
    <Screen title="Not found">
      <EmptyState icon={SearchX} title="There is no page at this address">
        Pick a screen above. Your policies are still saved in this browser.
      </EmptyState>
    </Screen>
  );
}
