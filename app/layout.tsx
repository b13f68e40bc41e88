import type { Metadata } from "next";
import localFont from "next/font/local";
import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import "./globals.css";

const inter = localFont({
  src: "../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  weight: "100 900",
  variable: "--font-inter",
});

const jetbrains = localFont({
  src: "../node_modules/@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2",
  weight: "100 800",
  variable: "--font-jetbrains",
  adjustFontFallback: false,
});

export const metadata: Metadata = {
  title: { default: "whyask: why did the agent ask?", template: "%s · whyask" },
  description:
    "Write a coding agent's permission policy and trace its decisions, without leaving the browser.",
  // Next.js does not put the base path in front of these two.
  icons: { icon: { url: `${process.env.BASE_PATH}/icon.svg`, type: "image/svg+xml" } },
  manifest: `${process.env.BASE_PATH}/manifest.webmanifest`,
};

export default function RootLayout({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <html lang="en" className={`${inter.variable} ${jetbrains.variable}`}>
      <body>
        <AppShell>{children}</AppShell>
      </body>
    </html>
  );
}
