// Stands in for next/navigation. Every screen is on the one page, so there is nowhere to go.
const router = { push() {}, replace() {} };

export const useRouter = () => router;
export const usePathname = () => "/";
