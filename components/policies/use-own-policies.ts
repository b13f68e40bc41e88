import { listOwnPolicies, type OwnPolicies } from "@/lib/store/own-policies";
import { useStorageStatus } from "@/lib/store/storage-status";
import { useStored } from "@/lib/store/use-stored";

/** The user's policies, read again whenever this tab or another changes one. Absent until the first read is done. */
export function useOwnPolicies(): OwnPolicies | undefined {
  return useStored(listOwnPolicies, useStorageStatus())?.value;
}
